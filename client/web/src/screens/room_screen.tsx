// A live room: the board, with its scores, messages and controls.
import { useEffect } from "preact/hooks";
import type { App } from "../app/app";
import type { LiveGame } from "../app/live_game";
import { alertOf, type Banner, bannerOf, factsOf } from "../app/narration";
import type { Arrow } from "../input/commands";
import { Activity } from "../protocol/messages";
import { Button } from "../widgets/controls";
import { Board } from "./board";
import { AlertLine, Announcer, BannerCard, Feed, Heading, KeyHints, Score, SoundButton, Standings } from "./hud";
import { Lobby } from "./lobby";
import { RenameOffer } from "./names";
import { Pad, useSwipes } from "./touch_controls";

const SLOW_PING_MS = 120;
// A room that is counting down sends nothing meanwhile.
const COUNTDOWN_REFRESH_MS = 200;

function troubleOf({ session }: LiveGame): Banner | undefined {
  if (session.link !== "online") {
    return { kind: "trouble", headline: "Reconnecting...", lines: [session.problem?.message ?? "Your seat is kept."] };
  }
  if (!session.stalled) return undefined;
  const lines = ["The server's database is away."];
  return { kind: "trouble", headline: "The game stands still", lines, footer: "Play goes on by itself" };
}

function hintsOf(game: LiveGame): [string, string][] {
  const hints: [string, string][] = [game.inPlay ? ["Arrows", "turn"] : ["Tab", "follow"]];
  if (game.mayPause) hints.push(["P", "pause"]);
  return [...hints, ["Esc", "menu"], ["?", "help"]];
}

export function RoomScreen({ app, game }: { app: App; game: LiveGame }) {
  const { view, viewer, session } = game;
  const { activity } = view.room;
  const trouble = troubleOf(game);
  const banner = trouble ?? bannerOf(view, viewer);
  const alert = trouble ? undefined : alertOf(view, viewer);
  const seated = viewer.seat !== undefined;
  const waiting = activity === Activity.WAITING && !trouble;
  const pad = seated && !waiting && app.profile.has("pad");
  const ping = Math.round(session.clock.roundTrip);
  const steer = (arrow: Arrow) => app.command(arrow);
  const swipes = useSwipes(steer);

  useEffect(() => {
    if (activity !== Activity.RESUMING && activity !== Activity.GATHERING) return undefined;
    const timer = setInterval(() => app.onChange(), COUNTDOWN_REFRESH_MS);
    return () => clearInterval(timer);
  }, [app, activity]);

  const steeringHint = game.inPlay && !game.hasSteered && alert?.kind === "countdown" && (
    <>
      <small class="for-touch">Swipe anywhere to turn</small>
      <small class="for-keys">Arrows or WASD turn</small>
    </>
  );
  return (
    <main class={`game ${pad ? "with-pad" : ""} ${waiting ? "waiting" : ""}`} {...swipes}>
      <header class="bar">
        <Button label="Menu" icon="menu" look="icon" onClick={() => app.navigation.open({ kind: "menu" })} />
        <Heading title={view.room.name} facts={seated ? factsOf(view) : ["Watching", ...factsOf(view)]} />
        <span class={ping > SLOW_PING_MS && session.clock.settled ? "ping slow" : "ping"}>
          <span>ping</span> {ping} ms
        </span>
        <span class="tools">
          <SoundButton game={game} />
          <Button
            label="Invite friends"
            icon="invite"
            look="icon"
            onClick={() => app.navigation.open({ kind: "invite" })}
          />
        </span>
      </header>
      <Board game={game}>
        {alert && <AlertLine alert={alert} hint={steeringHint} />}
        {banner && (
          <BannerCard key={banner.kind} game={game} banner={banner}>
            {banner.kind === "gameOver" && (
              <>
                <Button label="Play again" look="primary" shortcut="R" onClick={() => app.command("again")} />
                <RenameOffer app={app} />
              </>
            )}
            {banner.kind === "paused" && (seated || session.isHost) && (
              <Button label="Play on" look="primary" shortcut="P" onClick={() => app.command("pause")} />
            )}
          </BannerCard>
        )}
      </Board>
      {waiting && <Lobby app={app} game={game} />}
      <Score game={game} />
      <Standings game={game} />
      <Feed game={game} />
      {pad && <Pad onArrow={steer} />}
      <KeyHints hints={hintsOf(game)} />
      <Announcer banner={banner} alert={alert} />
    </main>
  );
}
