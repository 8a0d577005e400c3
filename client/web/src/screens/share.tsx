// A line of text about a score, with a link, to hand to a friend.
import { useEffect, useState } from "preact/hooks";
import type { App } from "../app/app";
import type { LiveGame } from "../app/live_game";
import { countOf, gameName } from "../app/narration";
import { ordinal } from "../app/results";
import type { Leaderboard } from "../protocol/messages";
import { Button } from "../widgets/controls";
import { Dialog } from "../widgets/dialog";
import { LocalAddress } from "../widgets/local_address";
import { CopyField, QrCode } from "../widgets/sharing";

function Share({ app, line, path }: { app: App; line: string; path?: string }) {
  if (path === undefined) return <Dialog app={app} title="Share" />;
  const link = app.linkTo(path);
  // Closing the share sheet without a choice is reported as a failure.
  const send = () => navigator.share({ text: line, url: link }).catch(() => {});
  return (
    <Dialog app={app} title="Share">
      <div class="shared-link">
        <QrCode text={link} />
        <CopyField label="Message" text={`${line} ${link}`} />
        {"share" in navigator && <Button label="Send to a friend" look="primary" onClick={send} />}
        <LocalAddress app={app} />
      </div>
    </Dialog>
  );
}

/** The player's best run on a leaderboard of the daily course. The link challenges a friend to race its ghost. */
export function ShareRun({ app, board: { mode, own, daily } }: { app: App; board: Leaderboard }) {
  const streak = daily && daily.streak > 1 ? `, ${daily.streak}-day streak` : "";
  const result = `${countOf(own?.best ?? 0, "point")}, ${ordinal(own?.rank ?? 0)} place${streak}`;
  const line = `Snakepit daily course ${mode.split(":")[1]}: ${result}. Race my ghost:`;
  return <Share app={app} line={line} path={own?.replay ? `daily?ghost=${own.replay}` : "daily"} />;
}

/** The player's last life or round. The link leads to its replay if others may see that, and else to the title screen. */
export function ShareGame({ app, game }: { app: App; game: LiveGame }) {
  // The next round may begin while this is open.
  const [score] = useState(game.lastGame?.score ?? 0);
  const [path, setPath] = useState<string>();
  useEffect(() => {
    game.lastReplay().then(
      (replay) => setPath(replay && !replay.privateRoom ? `replay/${replay.id}` : ""),
      () => setPath(""),
    );
  }, [game]);
  const { board } = game.best;
  if (board?.daily && board.own?.best) return <ShareRun app={app} board={board} />;
  return (
    <Share app={app} line={`I scored ${score} in ${gameName(game.view)} on Snakepit. Can you beat that?`} path={path} />
  );
}
