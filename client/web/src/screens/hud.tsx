// The scores and messages around and over a board.
import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import type { Game } from "../app/game";
import { type Alert, type Banner, pointsLabel, spokenText, standingsOf } from "../app/narration";
import { teamColour } from "../paint/palette";
import { teamName } from "../view/looks";
import { Button } from "../widgets/controls";
import { Name } from "../widgets/name";
import { Swatch } from "../widgets/pictures";

// The style sheet shows fewer on a small screen.
const MAX_STANDINGS = 12;

export function Heading({ title, facts }: { title: string; facts: string[] }) {
  return (
    <div class="heading">
      <h1>{title}</h1>
      <ul class="facts">
        {facts.map((fact) => (
          <li key={fact}>{fact}</li>
        ))}
      </ul>
    </div>
  );
}

export function SoundButton({ game }: { game: Game }) {
  const on = game.profile.has("sound");
  return (
    <Button
      label={on ? "Mute" : "Unmute"}
      icon={on ? "sound" : "muted"}
      look="icon"
      onClick={() => game.command("mute")}
    />
  );
}

/** The player's own figures, or those of the snake that is followed. */
export function Score({ game }: { game: Game }) {
  const { view } = game;
  const status = view.snake(game.viewer.seat ?? game.follower.seat)?.status;
  return (
    <dl class="score">
      <div>
        <dt>Score</dt>
        <dd>{status?.score ?? 0}</dd>
      </div>
      <div>
        <dt>{view.traits.scrolls ? "Distance" : "Length"}</dt>
        <dd>
          {(status && (view.traits.scrolls ? status.distance : status.cells && status.cells + status.growing)) || "-"}
        </dd>
      </div>
    </dl>
  );
}

export function TeamScores({ teams }: { teams: { team: number; score: number; note?: string }[] }) {
  if (teams.length === 0) return null;
  return (
    <ul class="team-scores" aria-label="Team scores">
      {teams.map(({ team, score, note }) => (
        <li key={team} style={{ "--team": teamColour(team) }}>
          <span>{teamName(team)}</span> <b>{score}</b> {note && <span>{note}</span>}
        </li>
      ))}
    </ul>
  );
}

export function LiveTeamScores({ game }: { game: Game }) {
  return (
    <TeamScores teams={game.view.progress.teamScores.slice(0, 4).map((score, index) => ({ team: index + 1, score }))} />
  );
}

/** `second` is the seat of a second player at this screen. */
export function Standings({ game, second }: { game: Game; second?: number }) {
  const own = game.viewer.seat;
  const marked = own ?? game.follower.seat;
  const all = standingsOf(game.view);
  return (
    <section class="standings" aria-label="Standings">
      <LiveTeamScores game={game} />
      <header>
        <span>{all.length > MAX_STANDINGS ? `${all.length} players` : "Players"}</span>
        <span>{pointsLabel(game.view)}</span>
      </header>
      <ol>
        {all
          .filter(({ seat }, index) => index < MAX_STANDINGS || seat === marked || seat === second)
          .map(({ seat, name, points, place, playing }) => (
            <li key={seat} class={playing ? undefined : "out"} aria-current={seat === marked || seat === second}>
              <span class="place">{place}</span>
              <Swatch look={game.view.lookOf(seat)} own={seat === own || seat === second} />
              <Name name={seat === own && second === undefined ? "You" : name} />
              <b>{points}</b>
            </li>
          ))}
      </ol>
    </section>
  );
}

export function Feed({ game }: { game: Game }) {
  return (
    <ul class="feed" aria-label="Deaths">
      {game.feed.entries.map(({ id, death, text }) => (
        <li key={id} class={death.seat === game.viewer.seat ? "own" : undefined}>
          {text}
        </li>
      ))}
    </ul>
  );
}

export function KeyHints({ hints }: { hints: [key: string, action: string][] }) {
  return (
    <p class="hints">
      {hints.map(([key, action]) => (
        <span key={key}>
          <kbd>{key}</kbd> {action}
        </span>
      ))}
    </p>
  );
}

export function AlertLine({ alert, hint }: { alert: Alert; hint?: ComponentChildren }) {
  return (
    <p class={`alert ${alert.kind}`}>
      {alert.text}
      {hint}
    </p>
  );
}

/** It opens in the half of the board that the followed head is not in, so that a death stays in sight. */
export function BannerCard({ game, banner, children }: { game: Game; banner: Banner; children?: ComponentChildren }) {
  const side = useRef(game.renderer.focusHeight < 0.5 ? "low" : "high").current;
  return (
    <section class={`banner card ${banner.kind} ${side} ${banner.won ? "won" : ""}`}>
      <h2>{banner.headline}</h2>
      {banner.lines.map((line) => (
        <p key={line}>{line}</p>
      ))}
      {banner.footer && <p class="next">{banner.footer}</p>}
      {children}
    </section>
  );
}

/** Reads out what a banner or an alert says. Seconds are left out, so that a countdown is read once. */
export function Announcer({ banner, alert }: { banner?: Banner; alert?: Alert }) {
  const text = banner ? spokenText(banner) : (alert?.text ?? "");
  return (
    <p class="unseen" aria-live="polite">
      {text.replace(/( in|:) \d+(?=:|$)/, "")}
    </p>
  );
}
