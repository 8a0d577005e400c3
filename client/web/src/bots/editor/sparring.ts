// Playing against your own bot, in a room.
import type { App } from "../../app/app";
import { Join, type RoomSettings } from "../../protocol/messages";
import { LeagueReply, query, type ScriptProblem } from "../protocol";

/** Makes a room for two, and puts the script in it. Leaving the room leads back to the page on screen now. */
export async function playAgainst(
  app: App,
  source: Uint8Array,
  rules: RoomSettings | undefined,
  onFailure: (problem: ScriptProblem) => void,
): Promise<void> {
  const room = `Practice ${100_000 + Math.floor(Math.random() * 900_000)}`;
  const settings = { ...rules, mode: rules?.mode || "duel", seats: 2, houseBots: 0, tickMs: 200, contest: false };
  await app.enter(Join.create({ room, settings, quick: false }));
  app.notice.show("");
  const { live: game, session } = app;
  if (!game) return;
  const end = (notice: string) => {
    if (app.live === game) app.leave();
    app.notice.show(notice);
  };
  let rejoined = false;
  game.sparring = (event) => {
    rejoined ||= event.kind === "joined";
    if (rejoined && event.kind === "stream" && event.applied === "keyframe") {
      rejoined = false;
      // The bot is gone if the server has restarted, or if the player was away for long.
      const hasBot = game.view.room.members.some(({ seat, away }) => seat !== session.seat && !away);
      if (!hasBot) end("Your bot left while the connection was lost.");
    }
    const reply = event.kind === "league" ? LeagueReply.decode(event.bytes).body : undefined;
    if (reply?.$case !== "botFailed") return;
    end(reply.value.line > 0 ? "Your bot stopped with an error." : reply.value.text);
    onFailure(reply.value);
  };
  const request = { $case: "addBot", value: { source, code: session.code } } as const;
  await query(session, request, "done").catch(({ message }: Error) => end(message));
}
