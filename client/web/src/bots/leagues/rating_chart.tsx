// A bot's rating over time, with its interval. A league plays in bursts, so the points are spaced evenly.
import type { RatingPoint } from "../protocol";
import { dateAndTime } from "../words";

const STEPS = [25, 50, 100, 200, 250, 500, 1000];
const MAX_GRID_LINES = 5;
/** A version that takes less of the width than this has no label. */
const MIN_LABEL_PERCENT = 6;

/** Round ratings from below the lowest to above the highest. */
export function gridOf(history: RatingPoint[]): number[] {
  const ratings = history.map(({ rating }) => rating);
  const room = Math.min(...history.map(({ margin }) => margin), 100) + 1;
  const [low, high] = [Math.min(...ratings) - room, Math.max(...ratings) + room];
  const step = STEPS.find((each) => (high - low) / each < MAX_GRID_LINES) ?? 2000;
  const first = Math.floor(low / step);
  return Array.from({ length: Math.ceil(high / step) - first + 1 }, (_, index) => step * (first + index));
}

export function RatingChart({ history }: { history: RatingPoint[] }) {
  const [first, last] = [history[0], history.at(-1)];
  if (!first || !last) return <p class="note">The chart starts with its first games.</p>;
  const points = history.length > 1 ? history : [first, last];
  const grid = gridOf(points);
  const [low = 0, high = 1] = [grid[0], grid.at(-1)];
  const x = (index: number) => (100 * index) / (points.length - 1);
  const y = (rating: number) => (100 * (high - rating)) / (high - low);
  const line = (sign: number) => points.map(({ rating, margin }, index) => `${x(index)},${y(rating + sign * margin)}`);
  const starts = points.flatMap(({ version }, index) =>
    version > 0 && version !== points[index - 1]?.version ? [{ version, left: x(index) }] : [],
  );
  return (
    <figure class="rating-chart">
      <div role="img" aria-label={`Its rating went from ${first.rating} to ${last.rating}`}>
        {grid.map((rating) => (
          <span key={rating} class="grid-line" style={{ top: `${y(rating)}%` }}>
            <small>{rating}</small>
          </span>
        ))}
        {starts.map(({ version, left }, index) => (
          <span key={left} class="version-line" style={{ left: `${left}%` }}>
            {(starts[index + 1]?.left ?? Infinity) - left >= MIN_LABEL_PERCENT && <small>v{version}</small>}
          </span>
        ))}
        <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
          <polygon points={[...line(1), ...line(-1).reverse()].join(" ")} />
          <polyline points={line(0).join(" ")} />
        </svg>
        <i style={{ top: `${y(last.rating)}%` }} />
      </div>
      <figcaption>
        <small>{dateAndTime(first.atUnix)}</small>
        <small>{dateAndTime(last.atUnix)}</small>
      </figcaption>
    </figure>
  );
}
