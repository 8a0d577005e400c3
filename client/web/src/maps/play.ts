import type { App } from "../app/app";
import * as pb from "../protocol/messages";

const LETTERS_OF_NAME = 12;

/** Opens a new room on a map, from which leaving leads back here. It fails with a Refusal. */
export async function playMap(
  app: App,
  name: string,
  map: Pick<pb.Fields<typeof pb.RoomSettings>, "map" | "mapText">,
  company: "alone" | "friends",
): Promise<void> {
  const start = [...name.replace(/[^\p{L}\p{N}]+/gu, " ").trim()].slice(0, LETTERS_OF_NAME).join("");
  const room = `${start.trim().replaceAll(" ", "-") || "Map"}-${Math.floor(100_000 + Math.random() * 900_000)}`;
  const settings = { ...map, mode: "maze", houseBots: 0, seats: company === "alone" ? 1 : 0 };
  await app.enter(pb.Join.create({ room, settings, quick: false }));
  if (company === "friends" && app.live) app.navigation.open({ kind: "invite" });
}
