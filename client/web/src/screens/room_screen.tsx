// A live room: the board, with its scores, messages and controls.
import type { ComponentChildren } from "preact";
import type { App } from "../app/app";
import { isDailyRoom } from "../app/links";
import type { LiveGame } from "../app/live_game";
import { type Alert, alertOf, bannerOf, factsOf, inLobby, playerName, titleOf } from "../app/narration";
import type { Arrow } from "../input/commands";
import { skinOf } from "../paint/palette";
import { Action, PlayerKind, Role, SnakeState } from "../protocol/messages";
import { teamName } from "../view/looks";
import { Button } from "../widgets/controls";
import { useCountdown } from "../widgets/hooks";
import { Swatch } from "../widgets/pictures";
import { BackToMap } from "./back_to_map";
import { Board } from "./board";
import { ChatLog, TalkBar } from "./chat";
import { GameOverActions, LastGameActions } from "./game_over";
import { AlertLine, Announcer, BannerCard, Feed, Heading, KeyHints, Score, SoundButton, Standings } from "./hud";
import { Lobby } from "./lobby";
import { Ping } from "./ping";
import { ResultsPanel } from "./results";
import { Pad, useSwipes } from "./touch_controls";

const CHAT_SHOWN_MS = 15_000;

function hintsOf(game: LiveGame): [string, string][] {
  const keys = game.sessions.map(({ seat }, index): [string, string] => [
    index ? "Arrows" : "WASD",
    playerName(game.view, seat ?? 0),
  ]);
  const hints: [string, string][] = keys.length > 1 ? keys : [game.inPlay ? ["Arrows", "turn"] : ["Tab", "follow"]];
  if (game.results) hints.push(["B", "results"]);
  if (game.may(Action.PAUSE)) hints.push(["P", "pause"]);
  return [...hints, ["Esc", "menu"], ["?", "help"]];
}

// While one of two players at a screen plays on, the other's death gets a line and no banner.
function oneIsOut({ view, sessions, inPlay }: LiveGame): Alert | undefined {
  const seat = sessions.find((session) => view.snake(session.seat)?.status.state === SnakeState.DEAD)?.seat;
  if (seat === undefined || !inPlay || view.over) return undefined;
  return { kind: "plain", text: `${playerName(view, seat)} is out${view.traits.rounds ? "" : ": R plays again"}` };
}

function roomFacts({ view, session, permissions: { role, watchers, otherWatchers } }: LiveGame): string[] {
  const watching = watchers.length + otherWatchers;
  return [
    session.seat === undefined && (role === Role.OWNER ? "Hosting" : "Watching"),
    ...factsOf(view),
    role === Role.ACTING_HOST && "Acting host",
    watching > 0 && `${watching} watching`,
  ].filter((fact) => fact !== false);
}

function PauseActions({ app, game }: { app: App; game: LiveGame }) {
  const { host, members } = game.view.room;
  const allAway = members.every(({ away, kind }) => away || kind === PlayerKind.HOUSE);
  if (!game.may(Action.RESUME)) return <p>Waiting for {host && !allAway ? "the host" : "a player"}</p>;
  return (
    <>
      <Button label="Play on" look="primary" shortcut="P" onClick={() => app.command("pause")} />
      {game.may(Action.END_MATCH) && (
        <Button label="End match" look="quiet" onClick={() => app.navigation.open({ kind: "endMatch" })} />
      )}
    </>
  );
}

/** In place of the board, for a player who looks at a big screen. */
function Controller({ app, game, children }: { app: App; game: LiveGame; children: ComponentChildren }) {
  const { view } = game;
  const seat = game.session.seat ?? 0;
  const look = view.lookOf(seat);
  const team = teamName(view.member(seat)?.team ?? 0);
  return (
    <div class="board" style={{ "--own": skinOf(look).colour }}>
      <header>
        <Swatch look={look} large />
        <h2>
          <bdi>{playerName(view, seat)}</bdi> {team && <small>{team} team</small>}
        </h2>
        <Button label="Show the board" look="quiet" onClick={() => app.setRole("player")} />
      </header>
      <Pad onArrow={(arrow) => app.command(arrow)} />
      {children}
    </div>
  );
}

export function RoomScreen({ app, game }: { app: App; game: LiveGame }) {
  const { view, viewer, session } = game;
  const trouble = game.trouble;
  const results = !trouble && game.resultsOpen ? game.results : undefined;
  const out = oneIsOut(game);
  const news = bannerOf(view, viewer);
  const banner = trouble ?? (results || (out && news?.kind === "gameOver") ? undefined : news);
  const alert = trouble ? undefined : (out ?? alertOf(view, viewer));
  const controller = game.role === "controller";
  const seated = viewer.seat !== undefined;
  const waiting = inLobby(view) && !trouble;
  const pad = seated && !waiting && !controller && app.profile.has("pad");
  const invite = () => app.navigation.open({ kind: "invite" });
  const steer = (arrow: Arrow) => app.command(arrow);
  const swipes = useSwipes(steer);
  useCountdown(game);

  const steeringHint = game.inPlay &&
    !game.hasSteered &&
    !game.second &&
    !controller &&
    alert?.kind === "countdown" && (
      <>
        <small class="for-touch">Swipe anywhere to turn</small>
        <small class="for-keys">Arrows or WASD turn</small>
      </>
    );
  const overlays = (
    <>
      {alert && <AlertLine alert={alert} hint={steeringHint} />}
      {banner && (
        <BannerCard key={banner.kind} game={game} banner={banner}>
          {banner.kind === "gameOver" && seated && <GameOverActions app={app} game={game} />}
          {banner.kind === "result" && game.alone && <LastGameActions app={app} game={game} />}
          {banner.kind === "noOpponent" && <Button label="Invite a friend" look="primary" onClick={invite} />}
          {banner.kind === "paused" && <PauseActions app={app} game={game} />}
        </BannerCard>
      )}
    </>
  );
  return (
    <main
      class={`game ${pad ? "with-pad" : ""} ${waiting ? "waiting" : ""} ${controller ? "controller" : ""} ${game.hidesCourse ? "covered" : ""}`}
      {...swipes}
    >
      <header class="bar">
        <BackToMap app={app} look="icon" />
        <Button label="Menu" icon="menu" look="icon" onClick={() => app.navigation.open({ kind: "menu" })} />
        <Heading title={titleOf(view)} facts={roomFacts(game)} />
        <Ping session={session} />
        <span class="tools">
          <SoundButton game={game} />
          {!isDailyRoom(view.room.name) && <Button label="Invite friends" icon="invite" look="icon" onClick={invite} />}
        </span>
      </header>
      {controller ? (
        <Controller app={app} game={game}>
          {overlays}
        </Controller>
      ) : (
        <Board game={game}>{overlays}</Board>
      )}
      {results ? <ResultsPanel game={game} results={results} /> : waiting && <Lobby app={app} game={game} />}
      <Score game={game} />
      <Standings game={game} second={game.second?.session.seat} />
      <Feed game={game} />
      {!waiting && view.room.chat && (
        <div class="chatter">
          <ChatLog game={game} withinMs={CHAT_SHOWN_MS} />
          {game.mayEmote && !game.alone && <TalkBar app={app} game={game} />}
        </div>
      )}
      {pad && <Pad onArrow={steer} />}
      <KeyHints hints={hintsOf(game)} />
      <Announcer banner={banner} alert={alert} />
    </main>
  );
}
