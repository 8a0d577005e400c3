// The colours and patterns that tell snakes apart, and the teams' names, as in common/grid/snake_look.hpp.
import type { Look } from "../protocol/messages";

/** Every fourth colour is a shade of the same team's. */
export const COLOURS = [
  ["green", "#00b282"],
  ["orange", "#e69f00"],
  ["sky", "#56b4e9"],
  ["pink", "#cc79a7"],
  ["lime", "#9be04a"],
  ["yellow", "#f0e442"],
  ["blue", "#2878d7"],
  ["violet", "#9a5cf0"],
  ["mint", "#b0f5cd"],
  ["red", "#d55e00"],
  ["cyan", "#20f0f0"],
  ["magenta", "#f03cc8"],
  ["forest", "#3c8c32"],
  ["sand", "#f0cda0"],
  ["steel", "#8296b4"],
  ["lilac", "#e1c3ff"],
] as const;
export const PATTERNS = ["diamonds", "bands", "stripe", "spots", "plain", "chevrons", "rings", "checks"] as const;
export const TEAM_NAMES = ["Green", "Orange", "Blue", "Pink"];

/** Teams count from 1. */
export const teamName = (team: number) => TEAM_NAMES[team - 1] ?? "";

/** Kept for stored replays, the earliest of which have no looks. Neighbours differ in both colour and pattern. */
export function numberedLook(number: number): Look {
  return { colour: number % COLOURS.length, pattern: (number + Math.floor(number / COLOURS.length)) % PATTERNS.length };
}

/** The nearest colour that a member of this team may have. Team 0 may have any. */
export function colourForTeam(colour: number, team: number): number {
  return team === 0 ? colour : colour - (colour % TEAM_NAMES.length) + team - 1;
}
