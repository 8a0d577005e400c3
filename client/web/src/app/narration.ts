// The words and standings that go with a board. The counterpart of client/ui/scene_text.cpp.
import * as pb from "../protocol/messages";
import { teamName } from "../view/looks";
import { onBoard, type Snake, type View } from "../view/view";
import { isChosenName, isDailyRoom } from "./links";

const RESULT_LINES = 5;
const MAX_NAMED = 8;
const DAILY_CLOCK_SHOWN_MS = 60_000;

/** What is known of the person at the screen. */
export interface Viewer {
  seat?: number;
  /** False in a replay. */
  live: boolean;
  /** Until the room's gathering, resuming or wait for players ends. */
  untilMs: number;
  death?: { cause: pb.Cause; score: number; text: string };
  best?: pb.Standing;
  newBest: boolean;
  /** The most points in one life since joining. Absent until the player has had a snake. */
  bestHere?: number;
  daily?: pb.Daily;
}

/** A card over the board. */
export interface Banner {
  kind: "gameOver" | "result" | "paused" | "noOpponent" | "notice" | "trouble";
  headline: string;
  lines: string[];
  footer?: string;
  won?: boolean;
}

/** A banner as a screen reader says it. Only a game over's footer is read: the others are countdowns. */
export function spokenText({ kind, headline, lines, footer }: Banner): string {
  const parts = [headline, ...lines, ...(kind === "gameOver" && footer ? [footer] : [])];
  return parts.reduce((text, part) => `${text}${/[.!?]$/.test(text) ? "" : "."} ${part}`);
}

/** One line over the board, while play goes on. */
export interface Alert {
  kind: "countdown" | "charm" | "plain";
  text: string;
  /** Of a countdown. */
  seconds?: number;
}

export interface Standing {
  seat: number;
  name: string;
  points: number;
  place: number;
  playing: boolean;
}

const wholeSeconds = (ms: number) => Math.max(Math.ceil(ms / 1000), 1);
const msUntil = (view: View, tick: number) => view.schedule.tickMs * Math.max(tick - view.tick, 0);
const secondsUntil = (view: View, tick: number) => wholeSeconds(msUntil(view, tick));
const isMatch = ({ settings }: View) => settings.firstTo > 0 || settings.matchSeconds > 0;

export const playerName = (view: View, seat: number) => view.member(seat)?.name ?? `Snake ${seat + 1}`;
export const countOf = (count: number, noun: string) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export function pointsLabel(view: View): "wins" | "total" | "score" {
  if (view.room.daily) return "score";
  return view.traits.rounds ? "wins" : isMatch(view) ? "total" : "score";
}

/** What is played: "duel", "royale" or "the daily course". */
export function gameName({ room, settings }: View): string {
  return room.daily ? "the daily course" : room.mapName || (settings.royale ? "royale" : settings.mode);
}

export function titleOf({ room, settings }: View): string {
  if (isChosenName(room.name, settings.mode)) return room.name;
  return isDailyRoom(room.name) ? "Daily course" : "Quick match";
}

/** Whether the room waits for its players to be ready, and not for an opponent or after a daily run. */
export const inLobby = ({ room, settings }: View) =>
  room.activity === pb.Activity.WAITING && (settings.hold || room.host !== "");

export function runsLeft({ unfinished, attemptsLeft }: pb.Daily): string {
  if (unfinished) return "You have a run to finish";
  return attemptsLeft > 0 ? `${countOf(attemptsLeft, "run")} left today` : "No runs left today";
}

export function minutesAndSeconds(ms: number): string {
  const seconds = Math.ceil(ms / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

const OBSTACLES: Partial<Record<pb.Ground, string>> = {
  [pb.Ground.UNSPECIFIED]: "hit the edge",
  [pb.Ground.ROCK]: "hit a rock",
  [pb.Ground.STUMP]: "hit a stump",
  [pb.Ground.BOULDER]: "hit a boulder",
  [pb.Ground.CHASM]: "fell into a chasm",
  [pb.Ground.SKIN]: "hit a shed skin",
  [pb.Ground.WARP]: "found no way out of a warp",
};

export function deathLine({ cause, ground }: pb.Death, victim: string, killer: string): string {
  const causes: Partial<Record<pb.Cause, string>> = {
    [pb.Cause.WALL]: OBSTACLES[ground] ?? "hit a wall",
    [pb.Cause.SELF]: "got tangled up",
    [pb.Cause.SNAKE]: `ran into ${killer}`,
    [pb.Cause.HEAD]: `met ${killer} head-on`,
    [pb.Cause.STARVED]: "starved",
    [pb.Cause.HAZARD]: "withered in the hazard",
    [pb.Cause.LEFT]: "left",
    [pb.Cause.FILLED]: "filled the board",
  };
  return `${victim} ${causes[cause] ?? "died"}`;
}

// Such as "round 3", "heat 2 of 4" or "the final".
function roundName({ round, heat, heats }: pb.Progress): string {
  return heats === 0 ? `round ${round}` : heats === 1 ? "the final" : `heat ${heat} of ${heats}`;
}

const asTitle = (text: string) => text.replace(/^(the )?(.)/, (_, _article, first: string) => first.toUpperCase());

export function factsOf(view: View): string[] {
  const { settings, progress } = view;
  const { daily } = view.room;
  if (daily) {
    const left = msUntil(view, progress.matchEndsAt);
    const clock = left > 0 && left < DAILY_CLOCK_SHOWN_MS ? [`${minutesAndSeconds(left)} left`] : [];
    return [...clock, daily.attempt > 0 ? `Run ${daily.attempt} of 3` : "Practice", daily.day];
  }
  const timed = progress.matchEndsAt > view.tick && progress.phase !== pb.Phase.MATCH_OVER;
  // A knockout has none, and a cup's holds only for its games of rounds.
  const hasTarget = progress.heats === 0 && (view.room.cupGame === 0 || view.traits.rounds);
  return [
    timed && `${minutesAndSeconds(msUntil(view, progress.matchEndsAt))} left`,
    view.room.cupGame > 0 && `Cup game ${view.room.cupGame} of ${settings.cup.length}`,
    progress.round > 0 && asTitle(roundName(progress)),
    hasTarget && settings.firstTo > 0 && `First to ${settings.firstTo}`,
    `${settings.mode}${settings.royale ? " royale" : ""}${settings.map && `, ${view.room.mapName || settings.map}`}`,
    view.room.locked && "Private",
    view.room.entryLocked && "Locked",
  ].filter((fact): fact is string => Boolean(fact));
}

export function standingsOf(view: View): Standing[] {
  const pointsOf = ({ status }: Snake) => status[pointsLabel(view)];
  const ranked = view.snakes
    .filter(({ status }) => status.state !== pb.SnakeState.UNSPECIFIED || view.member(status.seat))
    .sort((a, b) => pointsOf(b) - pointsOf(a) || +onBoard(b) - +onBoard(a) || b.status.score - a.status.score);
  const points = ranked.map(pointsOf);
  return ranked.map((snake) => ({
    seat: snake.status.seat,
    name: playerName(view, snake.status.seat),
    points: pointsOf(snake),
    place: points.indexOf(pointsOf(snake)) + 1,
    playing: onBoard(snake),
  }));
}

/** Such as "28 of 30 ready. Waiting for Ada, Bo". */
export function readiness({ room }: View, { untilMs }: Viewer): string {
  const players = room.members.filter(({ kind }) => kind !== pb.PlayerKind.HOUSE);
  const missing = players.filter(({ ready }) => !ready).map(({ name }) => name);
  const count = `${players.length - missing.length} of ${players.length} ready`;
  if (players.length === 0) return "Nobody has joined yet";
  if (room.untilUs > 0) return `${count}. Starting in ${wholeSeconds(untilMs)}`;
  if (missing.length === 0) return room.host ? `${count}. Waiting for ${room.host} to start` : count;
  if (players.length === 1) return count;
  const more = missing.length > MAX_NAMED ? ` and ${missing.length - MAX_NAMED} more` : "";
  return `${count}. Waiting for ${missing.slice(0, MAX_NAMED).join(", ")}${more}`;
}

function scoreLines(view: View, { best, newBest }: Viewer, score: number): string[] {
  const lines = [`Score ${score}${newBest ? " - a new personal best!" : ""}`];
  if (best && best.best > 0 && !newBest) lines.push(`Personal best ${best.best}`);
  if (best && best.best > 0 && view.room.ranked)
    lines.push(
      `You rank ${best.rank} in ${view.room.daily ? gameName(view) : view.room.mapName || view.settings.mode}`,
    );
  return lines;
}

function gameOver(view: View, viewer: Viewer, own: Snake): Banner {
  const { death } = viewer;
  const filled = death?.cause === pb.Cause.FILLED;
  const lines = [...(death ? [death.text] : []), ...scoreLines(view, viewer, death?.score ?? own.status.score)];
  const standings = standingsOf(view);
  const place = standings.find(({ seat }) => seat === viewer.seat)?.place;
  if (standings.length > 1) lines.push(`Place ${place} of ${standings.length} in this room`);
  if (!viewer.best?.best && viewer.bestHere) lines.push(`Your best here is ${viewer.bestHere}`);
  if (!view.room.ranked) lines.push("Scores here do not rank");
  return { kind: "gameOver", headline: filled ? "You win!" : "Game over", lines, won: filled || viewer.newBest };
}

function runOver(view: View, viewer: Viewer): Banner {
  const { death, daily, newBest } = viewer;
  const { score = 0 } = view.snake(0)?.status ?? {};
  const finished = view.progress.phase === pb.Phase.MATCH_OVER;
  return {
    kind: "gameOver",
    headline: finished ? "Time is up!" : "Game over",
    lines: [...(death ? [death.text] : []), ...scoreLines(view, viewer, score)],
    footer: view.room.ranked ? daily && runsLeft({ ...daily, unfinished: false }) : "Practice does not rank",
    won: finished || newBest,
  };
}

function results(view: View, viewer: Viewer): Banner {
  const { phase, winner, winningTeam, teamScores, heats, phaseEndsAt } = view.progress;
  const match = phase === pb.Phase.MATCH_OVER;
  const contest = match ? "the match" : roundName(view.progress);
  const own = view.snake(viewer.seat);
  const won = winningTeam > 0 ? winningTeam === own?.status.team : winner !== undefined && winner === viewer.seat;
  const banner: Banner = { kind: "result", headline: `A draw in ${contest}`, lines: [], won };
  if (view.room.members.length === 1) banner.headline = "Game over";
  if (winningTeam > 0)
    banner.headline = won ? `Your team wins ${contest}!` : `${teamName(winningTeam)} team wins ${contest}`;
  else if (winner !== undefined)
    banner.headline = won ? `You win ${contest}!` : `${playerName(view, winner)} wins ${contest}`;
  if (match) {
    const shown = standingsOf(view).filter(({ seat }, index) => index < RESULT_LINES || seat === viewer.seat);
    banner.lines = shown.map(({ place, name, points }) => `${place}. ${name}: ${points}`);
  } else if (own && (viewer.death || onBoard(own))) {
    if (viewer.death) banner.lines.push(viewer.death.text);
    if (view.traits.scrolls) banner.lines.push(`Distance ${own.status.distance}`);
    banner.lines.push(...scoreLines(view, viewer, own.status.score));
  }
  if (teamScores.length > 0)
    banner.lines.unshift(teamScores.map((score, index) => `${teamName(index + 1)} ${score}`).join(" · "));
  if (!match && heats > 1 && viewer.death && own?.status.knockedOut) banner.lines.push("You are knocked out");
  if (viewer.live && phaseEndsAt > view.tick) {
    const { cupGame } = view.room;
    const afterMatch = cupGame === 0 ? "match" : cupGame < view.settings.cup.length ? "game" : "cup";
    const next = `Next ${match ? afterMatch : heats > 0 ? "heat" : "round"}`;
    banner.footer = `${match && view.settings.hold ? "Back to the lobby" : next} in ${secondsUntil(view, phaseEndsAt)}`;
  }
  return banner;
}

export function bannerOf(view: View, viewer: Viewer): Banner | undefined {
  switch (viewer.live ? view.room.activity : pb.Activity.RUNNING) {
    case pb.Activity.WAITING:
      if (inLobby(view)) return undefined;
      if (view.room.daily) return runOver(view, viewer);
      return {
        kind: "noOpponent",
        headline: "Waiting for an opponent",
        lines: ["The round starts when someone joins"],
      };
    case pb.Activity.RESUMING:
      return undefined;
    case pb.Activity.PAUSED:
      return {
        kind: "paused",
        headline: "Paused",
        lines: view.room.daily ? ["The course is hidden until you play on"] : [],
      };
    case pb.Activity.SUSPENDED:
      return { kind: "notice", headline: "Suspended", lines: ["It goes on when a player is back"] };
    case pb.Activity.GATHERING:
      return {
        kind: "notice",
        headline: `Waiting ${wholeSeconds(viewer.untilMs)} s for the others to return`,
        lines: [],
      };
  }
  if (view.over) return results(view, viewer);
  const own = view.snake(viewer.seat);
  return own?.status.state === pb.SnakeState.DEAD && !view.traits.rounds ? gameOver(view, viewer, own) : undefined;
}

function countdown(before: string, seconds: number, after = ""): Alert {
  return { kind: "countdown", text: `${before} ${seconds}${after}`, seconds };
}

function charmAlert(view: View, own: Snake | undefined): Alert | undefined {
  const { charm, charmEndsAt } = view.progress;
  const status = onBoard(own) ? own?.status : undefined;
  if (charm === pb.Charm.WARNING) {
    const advice = !status ? "" : status.warded ? ": your flute wards you" : ": face open ground!";
    return { kind: "charm", text: `THE CHARMER plays in ${secondsUntil(view, charmEndsAt)}${advice}` };
  }
  if (charm !== pb.Charm.ACTIVE) return undefined;
  if (status?.entranced) return { kind: "charm", text: "ENTRANCED: your turns must wait" };
  return { kind: "charm", text: status ? "The charmer plays, but you are free" : "The charmer plays" };
}

function benchAlert(view: View, { death, bestHere }: Viewer, own: Snake | undefined): Alert | undefined {
  if (!own || onBoard(own) || view.progress.phase !== pb.Phase.PLAYING) return undefined;
  if (view.traits.rounds) {
    const out = bestHere === undefined ? "You play in the next knockout" : "You are knocked out";
    const inKnockout = own.status.knockedOut ? out : death ? "Waiting for this heat to end" : "Waiting for your heat";
    const outlook = view.progress.heats > 0 ? inKnockout : "You play in the next round";
    return { kind: "plain", text: `${death ? `${death.text}. ` : ""}${outlook}` };
  }
  return own.status.state === pb.SnakeState.WAITING
    ? { kind: "plain", text: "Waiting for room on the board" }
    : undefined;
}

function playAlert(view: View, viewer: Viewer): Alert | undefined {
  const { phase, phaseEndsAt } = view.progress;
  const own = view.snake(viewer.seat);
  if (phase === pb.Phase.COUNTDOWN) {
    const what =
      view.traits.rounds && !view.room.daily ? `${asTitle(roundName(view.progress))} starts in` : "Starting in";
    const advice =
      view.progress.heats > 0 && own && !onBoard(own)
        ? ": you sit this one out"
        : view.traits.scrolls
          ? ": weave, for every edge kills"
          : "";
    return countdown(what, secondsUntil(view, phaseEndsAt), advice);
  }
  if (own?.status.state === pb.SnakeState.STARTING && !view.over) {
    return countdown("Get ready:", secondsUntil(view, own.status.startsAt));
  }
  return charmAlert(view, own) ?? benchAlert(view, viewer, own);
}

export function alertOf(view: View, viewer: Viewer): Alert | undefined {
  if (!viewer.live) return playAlert(view, viewer);
  const { activity } = view.room;
  if (activity === pb.Activity.RESUMING) return countdown("Play goes on in", wholeSeconds(viewer.untilMs));
  return activity === pb.Activity.RUNNING ? playAlert(view, viewer) : undefined;
}
