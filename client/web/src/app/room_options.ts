// The settings of a room, as the form offers them. The server checks them.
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

/** "First to" counts rounds in some modes and points in others, so it does not carry over. */
export function withMode(settings: pb.RoomSettings, { mode, royale }: ModeChoice): pb.RoomSettings {
  return { ...settings, mode, royale, firstTo: mode === settings.mode ? settings.firstTo : 0 };
}

export interface NumberOption {
  field: "houseBots" | "seats" | "firstTo" | "matchSeconds" | "width" | "height" | "food" | "tickMs";
  label: string;
  help: string;
  least: number;
  most: number;
}

export const MAIN_NUMBERS: NumberOption[] = [
  {
    field: "houseBots",
    label: "House bots",
    help: "The server's own bots; they give way to people",
    least: 0,
    most: 64,
  },
  { field: "firstTo", label: "First to", help: "Play a match to this many rounds won, or points", least: 1, most: 1e6 },
];

export const MORE_NUMBERS: NumberOption[] = [
  { field: "seats", label: "Seats", help: "Snakes that the room can hold", least: 1, most: 64 },
  { field: "matchSeconds", label: "Match seconds", help: "Play a timed match", least: 1, most: 86_400 },
  { field: "width", label: "Width", help: "Columns of the board", least: 5, most: 256 },
  { field: "height", label: "Height", help: "Rows of the board", least: 5, most: 256 },
  { field: "food", label: "Food", help: "Food kept on the board", least: 1, most: 256 },
  { field: "tickMs", label: "Tick (ms)", help: "Milliseconds between moves; 150 by default", least: 10, most: 5000 },
];

export const OVERRIDES = [
  { field: "wrap", label: "Edges wrap", help: "Leave by one edge and enter by the opposite one" },
  { field: "speedUp", label: "Speed up", help: "Play gets faster as the longest snake grows" },
] as const;

export const MAX_MAP_BYTES = 128 * 1024;
