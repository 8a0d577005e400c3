// Choosing whom Run plays against.
import { useMemo } from "preact/hooks";
import { Button } from "../../widgets/controls";
import { BUILT_IN_BOTS, MAX_SEATS } from "../protocol";
import type { Parts } from "./parts";
import type { Opponent } from "./workbench";

type Choice = [opponent: Opponent, label: string];

const keyOf = (opponent: Opponent | undefined) => (opponent ? `${opponent.$case} ${opponent.value}` : "");

export function Opponents({ app, bench, list, league }: Parts) {
  const { opponents } = bench;
  const [versions, standings] = [list.value?.versions, league.value?.standings];
  const groups = useMemo((): [string, Choice[]][] => {
    // By name, so that a live table does not reorder an open list.
    const authors = (standings ?? []).filter(({ builtIn }) => !builtIn).sort((a, b) => a.name.localeCompare(b.name));
    return [
      ["Built in", BUILT_IN_BOTS.map((value) => [{ $case: "builtIn", value }, value])],
      [
        "Your versions",
        (versions ?? []).map(({ number }) => [{ $case: "version", value: number }, `version ${number}`]),
      ],
      ["In the league", authors.map(({ player, name }) => [{ $case: "player", value: player }, name])],
    ];
  }, [versions, standings]);

  const change = (next: (Opponent | undefined)[]) => {
    bench.opponents = next.filter((opponent) => opponent !== undefined);
    app.onChange();
  };
  const slots = opponents.length > 0 ? opponents : [undefined];
  const choose = (slot: number, key: string) => {
    const chosen = groups.flatMap(([, choices]) => choices).find(([opponent]) => keyOf(opponent) === key)?.[0];
    change(slots.map((opponent, index) => (index === slot ? chosen : opponent)));
  };
  return (
    <div class={slots.length > 1 ? "opponents several" : "opponents"}>
      <span aria-hidden="true">Against</span>
      {slots.map((opponent, slot) => (
        <select
          // biome-ignore lint/suspicious/noArrayIndexKey: a slot has no other name.
          key={slot}
          aria-label={slot === 0 ? "Opponent" : `Opponent ${slot + 1}`}
          value={keyOf(opponent)}
          onChange={(event) => choose(slot, event.currentTarget.value)}
        >
          <option value="">nobody</option>
          {groups.map(
            ([label, choices]) =>
              choices.length > 0 && (
                <optgroup key={label} label={label}>
                  {choices.map(([each, text]) => (
                    <option key={keyOf(each)} value={keyOf(each)}>
                      {text}
                    </option>
                  ))}
                </optgroup>
              ),
          )}
        </select>
      ))}
      {opponents.length < MAX_SEATS - 1 && (
        <Button
          label="Add an opponent"
          icon="plus"
          look="icon"
          onClick={() => change([...opponents, { $case: "builtIn", value: "greedy" }])}
        />
      )}
    </div>
  );
}
