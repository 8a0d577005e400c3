// The settings of a room, as the form offers them. Their labels, ranges and rules come from Welcome.
import * as pb from "../protocol/messages";

/** The server's modes, with duel's royale setting as one more. */
export interface ModeChoice {
  name: string;
  summary: string;
  mode: string;
  royale: boolean;
}

export function modeChoices(welcome: pb.Welcome | undefined): ModeChoice[] {
  return (welcome?.modes ?? []).flatMap(({ name, summary }) => {
    const plain = { name, summary, mode: name, royale: false };
    const royale = {
      name: "royale",
      summary: "A duel in which hazards close in from the sides.",
      mode: name,
      royale: true,
    };
    return name === "duel" ? [plain, royale] : [plain];
  });
}

export const modeName = ({ mode, royale }: { mode: string; royale: boolean }) => (royale ? "royale" : mode);

export function settingsFor(name: string): pb.RoomSettings {
  return pb.RoomSettings.create(name === "royale" ? { mode: "duel", royale: true } : { mode: name });
}

export type Option = Omit<pb.RoomOptionInfo, "field"> & { field: keyof pb.RoomSettings };

/** The options that this page's RoomSettings has, each under the name that it has there. */
export function optionsOf(welcome: pb.Welcome | undefined): Option[] {
  const defaults = pb.RoomSettings.create();
  return (welcome?.roomOptions ?? [])
    .map((option) => ({ ...option, field: option.field.replace(/_(.)/g, (_, first: string) => first.toUpperCase()) }))
    .filter((option): option is Option => option.field in defaults);
}

const playsRounds = (mode: string, welcome: pb.Welcome | undefined) =>
  welcome?.modes.some(({ name, rounds }) => name === mode && rounds) ?? false;

export function isOffered(option: Option, settings: pb.RoomSettings, welcome: pb.Welcome | undefined): boolean {
  const inCup = settings.cup.length > 0;
  if ((option.notInCup && inCup) || (option.needsTeams && settings.teams === 0)) return false;
  return !option.needsRounds || (inCup ? settings.cup : [settings.mode]).some((mode) => playsRounds(mode, welcome));
}

/** Applies a change, and resets the settings that it rules out or gives another meaning. */
export function changed(
  before: pb.RoomSettings,
  change: Partial<pb.RoomSettings>,
  welcome: pb.Welcome | undefined,
): pb.RoomSettings {
  const after = { ...before, ...change };
  // The mode, or "" for a cup.
  const [from = "", to = ""] = [before, after].map(({ cup, mode }) => (cup.length > 0 ? "" : mode));
  const changesMeaning = ({ resetByCup, resetByRounds, resetByModes }: Option) =>
    from !== to &&
    ((resetByCup && (from === "" || to === "")) ||
      (resetByRounds && playsRounds(from, welcome) !== playsRounds(to, welcome)) ||
      resetByModes.some((mode) => mode === from || mode === to));
  const defaults = pb.RoomSettings.create();
  for (const option of optionsOf(welcome)) {
    if (changesMeaning(option) || !isOffered(option, after, welcome))
      Object.assign(after, { [option.field]: defaults[option.field] });
  }
  return {
    ...after,
    mode: after.cup[0] ?? change.mode ?? before.mode,
    mapText: after.map === "" ? defaults.mapText : after.mapText,
    battlesnake: after.battlesnake && from === to,
  };
}

export const DEFAULT_CUP = ["classic", "duel", "naga"];
export const MAX_MAP_BYTES = 128 * 1024;
