// A room's settings as form rows. What is left empty takes the mode's default.
import type { ComponentChildren } from "preact";
import type { App } from "../app/app";
import * as options from "../app/room_options";
import { BotLevel, type RoomSettings } from "../protocol/messages";
import { FileButton, Row, Select, Switch } from "../widgets/controls";
import { ModePicker } from "../widgets/mode_picker";

const BOT_LEVELS: [BotLevel, string][] = [
  [BotLevel.EASY, "easy"],
  [BotLevel.NORMAL, "normal"],
  [BotLevel.HARD, "hard"],
];
const OVERRIDE_CHOICES: [boolean | undefined, string][] = [
  [undefined, "default"],
  [true, "on"],
  [false, "off"],
];

interface Props {
  app: App;
  settings: RoomSettings;
  onChange: (settings: RoomSettings) => void;
  /** More rows, for after the main ones. */
  children?: ComponentChildren;
}

export function SettingsFields({ app, settings, onChange, children }: Props) {
  const { welcome } = app.session;
  const change = (fields: Partial<RoomSettings>) => onChange({ ...settings, ...fields });
  const maps = [...new Set(["", "random", settings.map, ...(welcome?.maps ?? [])])];

  const loadMap = async (file: File) => {
    if (file.size > options.MAX_MAP_BYTES) app.tell(`A map file may have up to ${options.MAX_MAP_BYTES >> 10} KiB.`);
    else if (file.size === 0) app.tell("That map file is empty.");
    else
      change({ map: file.name.replace(/\.\w+$/, "").slice(0, 16), mapText: new Uint8Array(await file.arrayBuffer()) });
  };
  const numberRow = ({ field, label, help, least, most }: options.NumberOption) => {
    // Where 0 is not a value, it stands for the default.
    const unset = least === 0 ? undefined : 0;
    return (
      <Row key={field} label={label} help={help}>
        <input
          type="number"
          inputMode="numeric"
          min={least}
          max={most}
          placeholder="default"
          defaultValue={settings[field] === unset ? "" : settings[field]}
          key={field === "firstTo" ? settings.mode : field}
          onFocus={(event) => event.currentTarget.select()}
          onInput={({ currentTarget: { value } }) => change({ [field]: value === "" ? unset : Number(value) })}
        />
      </Row>
    );
  };
  return (
    <>
      <ModePicker
        choices={options.modeChoices(welcome)}
        chosen={options.modeName(settings)}
        onChoose={(choice) => onChange(options.withMode(settings, choice))}
      />
      <Switch
        label="Wait for all"
        help="Start each match when everyone is ready"
        on={settings.hold}
        onChange={(hold) => change({ hold })}
      />
      {options.MAIN_NUMBERS.map(numberRow)}
      {children}
      {/* A row that the browser finds invalid must be in sight to say so. */}
      <details onInvalidCapture={(event) => event.currentTarget.setAttribute("open", "")}>
        <summary>More options</summary>
        <Row label="Bot level">
          <Select
            value={settings.botLevel || BotLevel.NORMAL}
            choices={BOT_LEVELS}
            onChange={(botLevel) => change({ botLevel })}
          />
        </Row>
        <Row label="Map" help="One of the server's maps, or a new random arena">
          <Select
            value={settings.map}
            choices={maps.map((map) => [map, map || "default"])}
            onChange={(map) => change({ map, mapText: new Uint8Array() })}
          />
        </Row>
        <FileButton label="Use a map file..." onFile={loadMap} />
        {options.MORE_NUMBERS.map(numberRow)}
        {options.OVERRIDES.map(({ field, label, help }) => (
          <Row key={field} label={label} help={help}>
            <Select value={settings[field]} choices={OVERRIDE_CHOICES} onChange={(on) => change({ [field]: on })} />
          </Row>
        ))}
        <Row label="Seed" help="The same seed deals the same food and arena">
          <input
            type="text"
            inputMode="numeric"
            pattern="[0-9]{0,19}"
            title="Up to 19 digits"
            placeholder="default"
            onInput={({ currentTarget: { value } }) =>
              change({ seed: /^\d+$/.test(value) ? BigInt(value) : undefined })
            }
          />
        </Row>
      </details>
    </>
  );
}
