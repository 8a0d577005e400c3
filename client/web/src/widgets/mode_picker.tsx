import type { ModeChoice } from "../app/room_options";
import { ModePicture } from "./pictures";

interface Props {
  choices: ModeChoice[];
  chosen: string;
  onChoose: (choice: ModeChoice) => void;
}

export function ModePicker({ choices, chosen, onChoose }: Props) {
  return (
    <fieldset class="modes">
      <legend class="unseen">Mode</legend>
      <div>
        {choices.map((choice) => (
          <label key={choice.name}>
            <input
              type="radio"
              name="mode"
              checked={choice.name === chosen}
              // A gamepad clicks, and a click on a radio button is not always a change.
              onClick={() => onChoose(choice)}
            />
            <ModePicture name={choice.name} />
            {choice.name}
          </label>
        ))}
      </div>
      <p>{choices.find(({ name }) => name === chosen)?.summary}</p>
    </fieldset>
  );
}
