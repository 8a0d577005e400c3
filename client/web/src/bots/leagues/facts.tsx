// How a league plays, and what it is doing.
import { useEffect, useState } from "preact/hooks";
import { type League, LeaguePhase } from "../protocol";
import { dateAndTime, duration } from "../words";
import { isRated } from "./standings";

function stateOf({ phase, round, resting, finalGames, finalGamesPlayed, standings }: League): string {
  if (phase === LeaguePhase.ENDED) return `Round ${round} has ended`;
  if (phase === LeaguePhase.FINAL) return `Final: ${finalGamesPlayed} of ${finalGames} games played`;
  if (!resting) return "Games are being played";
  return standings.some(isRated) ? "All ratings are settled" : "Waiting for new bots";
}

function Deadline({ unix }: { unix: bigint }) {
  const [now, setNow] = useState(Date.now());
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);
  return (
    <li class="deadline">
      Hand in by {dateAndTime(unix)}: {duration(Number(unix) - now / 1000)} left
    </li>
  );
}

export function Facts({ league }: { league: League }) {
  const { settings, phase, round, deadlineUnix, resting, owner } = league;
  const open = phase === LeaguePhase.OPEN;
  return (
    <ul class="league-facts">
      <li class={phase === LeaguePhase.FINAL || (open && !resting) ? "live" : undefined}>{stateOf(league)}</li>
      {open && deadlineUnix > 0 && <Deadline unix={deadlineUnix} />}
      {round > 1 && phase !== LeaguePhase.ENDED && <li>Round {round}</li>}
      <li>
        {settings?.mode}
        {settings?.map && ` on ${settings.map}`}, {settings?.seats} snakes
      </li>
      {owner && (
        <li>
          Run by <bdi>{owner}</bdi>
        </li>
      )}
    </ul>
  );
}
