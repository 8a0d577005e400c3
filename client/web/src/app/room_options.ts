// The settings of a room, as the form offers them. The server checks them.
import * as pb from "../protocol/messages";

/** The server's modes, with duel's royale setting as one more. */
export interface ModeChoice {
  name: string;
  summary: string;
  mode: string;
  royale: boolean;
  rounds: boolean;
}

export function modeChoices(welcome: pb.Welcome | undefined): ModeChoice[] {
  return (welcome?.modes ?? []).flatMap(({ name, summary, rounds }) => {
    const plain = { name, summary, mode: name, royale: false, rounds };
    const royale = {
      name: "royale",
      summary: "A duel in which hazards close in from the sides.",
      mode: name,
      royale: true,
      rounds,
    };
    return name === "duel" ? [plain, royale] : [plain];
  });
}

export const modeName = ({ mode, royale }: { mode: string; royale: boolean }) => (royale ? "royale" : mode);

export function settingsFor(name: string): pb.RoomSettings {
  return pb.RoomSettings.create(name === "royale" ? { mode: "duel", royale: true } : { mode: name });
}

/** Settings whose meaning changes with the mode go back to their defaults. */
export function withMode(settings: pb.RoomSettings, to: ModeChoice, choices: ModeChoice[]): pb.RoomSettings {
  const { mode, royale, rounds } = to;
  if (mode === settings.mode) return { ...settings, royale };
  const eitherIs = (name: string) => mode === name || settings.mode === name;
  const hadRounds = choices.some((choice) => choice.mode === settings.mode && choice.rounds);
  return {
    ...settings,
    mode,
    royale,
    battlesnake: false,
    ...(rounds !== hadRounds && { firstTo: 0, heatSize: 0 }),
    ...(eitherIs("endless") && { map: "", mapText: new Uint8Array(), wrap: undefined, food: 0 }),
    ...(eitherIs("constrictor") && { food: 0 }),
  };
}

/** A cup takes no settings of one board, and its targets hold for each game. An empty list ends it. */
export function withCup(settings: pb.RoomSettings, cup: string[]): pb.RoomSettings {
  const changed = { ...settings, cup, mode: cup[0] ?? settings.mode };
  if (cup.length > 0 === settings.cup.length > 0) return changed;
  const board = { map: "", mapText: new Uint8Array(), width: 0, height: 0, wrap: undefined, food: 0, royale: false };
  return { ...changed, ...board, firstTo: 0, matchSeconds: 0, heatSize: 0, battlesnake: false };
}

export function withTeams(settings: pb.RoomSettings, teams: number): pb.RoomSettings {
  return teams > 0 ? { ...settings, teams } : { ...settings, teams, chooseTeams: false, teammatesCollide: false };
}

export const CUP_GAMES = { least: 2, most: 12 };
export const DEFAULT_CUP = ["classic", "duel", "naga"];

export interface NumberOption {
  field: "houseBots" | "seats" | "firstTo" | "heatSize" | "matchSeconds" | "width" | "height" | "food" | "tickMs";
  label: string;
  help: string;
  least: number;
  most: number;
  /** A cup does not take it. */
  ofBoard?: boolean;
}

export const MAIN_NUMBERS: NumberOption[] = [
  {
    field: "houseBots",
    label: "House bots",
    help: "The server's own bots; one leaves for each person after the first",
    least: 0,
    most: 64,
  },
  { field: "firstTo", label: "First to", help: "Play a match to this many rounds won, or points", least: 1, most: 1e6 },
  { field: "matchSeconds", label: "Match seconds", help: "Play a timed match", least: 1, most: 86_400 },
  { field: "seats", label: "Seats", help: "Snakes that the room can hold; 12 by default", least: 1, most: 64 },
];

export const HEAT_SIZE: NumberOption = {
  field: "heatSize",
  label: "Heat size",
  help: "Play rounds as a knockout, in heats of this many",
  least: 2,
  most: 32,
};

export const MORE_NUMBERS: NumberOption[] = [
  { field: "width", label: "Width", help: "Columns of the board", least: 5, most: 256, ofBoard: true },
  { field: "height", label: "Height", help: "Rows of the board", least: 5, most: 256, ofBoard: true },
  { field: "food", label: "Food", help: "Food kept on the board", least: 1, most: 256 },
  { field: "tickMs", label: "Tick (ms)", help: "Milliseconds between moves; 150 by default", least: 10, most: 5000 },
];

export const OVERRIDES = [
  { field: "wrap", label: "Edges wrap", help: "Leave by one edge and enter by the opposite one" },
  { field: "speedUp", label: "Speed up", help: "Play gets faster as the longest snake grows" },
] as const;

export const MAX_MAP_BYTES = 128 * 1024;
