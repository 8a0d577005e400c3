import type { Option } from "../app/room_options";
import { Button, Select } from "../widgets/controls";
import { ModePicture } from "../widgets/pictures";

/** The games of a cup, in order. */
export function CupEditor({
  option,
  cup,
  modes,
  onChange,
}: {
  option: Option;
  cup: string[];
  modes: string[];
  onChange: (cup: string[]) => void;
}) {
  const unplayed = modes.find((mode) => !cup.includes(mode)) ?? modes[0] ?? "";
  return (
    <div class="cup-editor">
      {cup.map((mode, game) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a mode may come up twice.
        <div key={game}>
          <ModePicture name={mode} />
          <Select
            label={`Game ${game + 1}`}
            value={mode}
            choices={modes.map((each) => [each, each])}
            onChange={(chosen) => onChange(cup.map((each, index) => (index === game ? chosen : each)))}
          />
          {cup.length > option.least && (
            <Button
              label={`Remove game ${game + 1}`}
              icon="close"
              look="icon"
              onClick={() => onChange(cup.filter((_, index) => index !== game))}
            />
          )}
        </div>
      ))}
      {cup.length < option.most && (
        <Button label="Add a game" icon="plus" look="quiet" onClick={() => onChange([...cup, unplayed])} />
      )}
    </div>
  );
}
