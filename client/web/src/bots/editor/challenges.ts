// The challenges. Each is a series of real duels on fixed seeds, of which enough must go well.
import type { BotGame } from "../protocol";
import { outcomeOf, survived } from "../words";

export const SERIES_GAMES = 20;
const SEED = 1;

export interface Challenge {
  /** Browsers remember what has been won by this. */
  id: string;
  title: string;
  /** What one game has to show. */
  goal: string;
  /** A built-in bot. Without one, the script plays alone. */
  opponent?: string;
  maxTicks?: number;
  passes(game: BotGame): boolean;
  /** Of SERIES_GAMES. */
  needed: number;
  hint: string;
  /** With that of the challenges before, it makes the starter win this one. */
  code: string;
}

const wins = (game: BotGame) => outcomeOf(game) === "won";

export const CHALLENGES: Challenge[] = [
  {
    id: "wall",
    title: "Do not hit the wall",
    goal: "Stay alive for 50 ticks",
    maxTicks: 50,
    passes: survived,
    needed: SERIES_GAMES,
    hint: "The starter does not look where it steps. `board.blocked(cell)` is true for a wall or a snake, so give such a cell a very low score.",
    code: `if board.blocked(cell) then
  score = score - 1000
end`,
  },
  {
    id: "food",
    title: "Eat the nearest food",
    goal: "Grow to length 18 in 100 ticks",
    maxTicks: 100,
    passes: ({ sides, seat }) => (sides[seat]?.length ?? 0) >= 18 && !sides[seat]?.failed,
    needed: 14,
    hint: "The first food may be far away. `board.path(me.head, board.food)` lists the moves to the nearest one, or is `nil` if there is no way.",
    code: `local path = board.path(me.head, board.food)
if path and path[1] == direction then
  score = score + 10
end`,
  },
  {
    id: "trap",
    title: "Do not trap yourself",
    goal: "Stay alive for 200 ticks",
    maxTicks: 200,
    passes: survived,
    needed: 16,
    hint: "A long snake can walk into a dead end. `board.flood(cell)` counts the free cells that you can reach from there. Is there room for your body?",
    code: `local room = board.flood(cell)
if room < me.length then
  score = score - 500 + room
end`,
  },
  {
    id: "heads",
    title: "Mind the other head",
    goal: "Stay alive beside `greedy` for 60 ticks",
    opponent: "greedy",
    maxTicks: 60,
    passes: survived,
    needed: 14,
    hint: "When two heads meet, only a longer snake lives. Look through `board.snakes`, and keep off the cells that a rival as long as you can step on.",
    code: `for _, rival in ipairs(board.snakes) do
  if rival ~= me and rival.length >= me.length
    and board.distance(rival.head, cell) == 1 then
    score = score - 100
  end
end`,
  },
  {
    id: "greedy",
    title: "Beat greedy",
    goal: "Win against `greedy`",
    opponent: "greedy",
    passes: wins,
    needed: 15,
    hint: "Take space from your rival. `board.simulate(direction)` is the board one tick later, and its `territory()` counts the cells that each snake reaches first.",
    code: `local after = board.simulate(direction)
if after.you then
  score = score + after.territory()[me.seat]
end`,
  },
  {
    id: "survivor",
    title: "Beat survivor",
    goal: "Win against `survivor`",
    opponent: "survivor",
    passes: wins,
    needed: 16,
    hint: "Your rival moves too. Simulate each answer that it could give, and judge your move by the one that is worst for you.",
    code: `for _, rival in ipairs(board.snakes) do
  if rival ~= me then
    local worst = math.huge
    for _, answer in ipairs(directions) do
      local later = board.simulate{
        [me.seat] = direction, [rival.seat] = answer}
      local worth = -200
      if later.you then
        local cells = later.territory()
        worth = cells[me.seat] - (cells[rival.seat] or -100)
          + 20 * (later.you.length - me.length)
      end
      worst = math.min(worst, worth)
    end
    score = score + worst
  end
end`,
  },
];

/** The fields of RunScript that make a challenge's games. */
export function requestOf({ opponent, maxTicks }: Challenge) {
  const opponents = opponent ? [{ kind: { $case: "builtIn", value: opponent } } as const] : [];
  return { opponents, maxTicks, seed: SEED };
}

export const isWon = (challenge: Challenge, games: BotGame[]) =>
  games.filter(challenge.passes).length >= challenge.needed;
