import type { LiveGame } from "../app/live_game";
import { cupIsOver, gameOf } from "../app/results";
import * as pb from "../protocol/messages";
import { Swatch } from "../widgets/pictures";

// With more games than this, a phone shows only the totals.
const FEW_GAMES = 4;

/** Everyone who has played in the cup, present or not, with the points of each game so far. */
export function CupStandings({ game, results }: { game: LiveGame; results: pb.Results }) {
  const { cupGame, cupModes, cupStandings } = results;
  const games = cupModes.slice(0, cupGame).map((mode, index) => ({ mode, number: index + 1 }));
  const gameClass = cupGame > FEW_GAMES ? "minor" : undefined;
  return (
    <table class="scores">
      <caption>{cupIsOver(results) ? "Cup standings" : `Cup standings after game ${cupGame}`}</caption>
      <thead>
        <tr>
          <th aria-label="Place">#</th>
          <th class="name">Name</th>
          {games.map(({ mode, number }) => (
            <th key={number} class={gameClass} title={mode} aria-label={`Game ${number}`}>
              G{number}
            </th>
          ))}
          <th>Points</th>
        </tr>
      </thead>
      <tbody>
        {cupStandings.map((row) => (
          <tr key={`${row.player} ${row.name}`} aria-current={game.isLocal(row)}>
            <td>{row.place}</td>
            <td class="name">
              <Swatch look={row.look ?? pb.Look.create()} /> <bdi>{row.name}</bdi>
            </td>
            {games.map(({ number }) => (
              <td key={number} class={gameClass}>
                {gameOf(row, number)?.points ?? "-"}
              </td>
            ))}
            <td class="points">{row.points}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
