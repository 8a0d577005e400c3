// A league's table.
import type { App } from "../../app/app";
import { leaguePath } from "../addresses";
import { Link } from "../frame";
import { type BotStanding, type League, LeaguePhase } from "../protocol";
import { winRate } from "../words";

/** Of the current round. There is none until that has ended, or if nobody handed in. */
export const finalTableOf = (league: League) => league.rounds.find(({ round }) => round === league.round);

/** The table that counts now. */
export const currentStandings = (league: League) =>
  league.phase === LeaguePhase.ENDED ? (finalTableOf(league)?.standings ?? []) : league.standings;

export const isRated = ({ tally }: BotStanding) => Boolean(tally?.games);

interface Props {
  app: App;
  league: League;
  standings: BotStanding[];
}

export function Standings({ app, league, standings }: Props) {
  const ratings = standings.filter(isRated).map(({ rating }) => rating);
  const [low, high] = [Math.min(...ratings) - 150, Math.max(...ratings) + 150];
  const share = (rating: number) => 100 * Math.min(1, Math.max(0, (rating - low) / (high - low)));
  return (
    <table class="league-table" aria-label="Standings">
      <thead>
        <tr>
          <th aria-label="Rank">#</th>
          <th class="name">Bot</th>
          <th>Rating</th>
          <th class="minor range">95% interval</th>
          <th class="minor">Games</th>
          <th>Won</th>
          <th class="minor">Drew</th>
        </tr>
      </thead>
      <tbody>
        {standings.map((standing) => {
          const { rank, player, name, builtIn, version, rating, margin, tally } = standing;
          const rated = isRated(standing);
          const [left, right] = [share(rating - margin), share(rating + margin)];
          return (
            <tr
              key={player}
              aria-current={player === app.session.identity.player}
              class={builtIn ? "built-in" : undefined}
            >
              <td>{rated && <i class={`rank rank-${rank}`}>{rank}</i>}</td>
              <td class="name">
                <Link app={app} path={leaguePath({ league: league.code, bot: player })}>
                  <bdi>{name}</bdi> <small>{builtIn ? "built in" : `v${version}`}</small>
                </Link>
              </td>
              <td class="rating">
                {rated ? <b>{rating}</b> : "unrated"} {rated && <small>±{margin}</small>}
              </td>
              <td class="minor range">
                {rated && <i style={{ marginLeft: `${left}%`, width: `${right - left}%` }} />}
              </td>
              <td class="minor">{tally?.games ?? 0}</td>
              <td>{winRate(tally)}</td>
              <td class="minor">{rated && `${Math.round((100 * (tally?.draws ?? 0)) / (tally?.games ?? 1))}%`}</td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}
