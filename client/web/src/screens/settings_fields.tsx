// A room's settings as form rows. What is left empty takes the mode's default.
import type { ComponentChildren } from "preact";
import type { App } from "../app/app";
import * as options from "../app/room_options";
import { BotLevel, RoomOptionInfo_Kind as Kind, type RoomSettings } from "../protocol/messages";
import { FileButton, Row, Select, Switch } from "../widgets/controls";
import { ModePicker } from "../widgets/mode_picker";
import { CupEditor } from "./cup_editor";

type Field = keyof RoomSettings;
/** These come first, in this order. Any other option that Welcome lists goes under "More options". */
const MAIN_FIELDS: Field[] = [
  "cup",
  "hold",
  "teams",
  "chooseTeams",
  "teammatesCollide",
  "houseBots",
  "firstTo",
  "matchSeconds",
  "seats",
  "heatSize",
];
const MODE_PICKER_FIELDS: Field[] = ["mode", "royale"];
const OVERRIDE_CHOICES: [boolean | undefined, string][] = [
  [undefined, "default"],
  [true, "on"],
  [false, "off"],
];

interface Props {
  app: App;
  settings: RoomSettings;
  onChange: (settings: RoomSettings) => void;
  /** Whether "More options" starts open. */
  expanded?: boolean;
  /** More rows, for after the main ones. */
  children?: ComponentChildren;
}

interface RowProps {
  app: App;
  option: options.Option;
  settings: RoomSettings;
  change: (fields: Partial<RoomSettings>) => void;
}

function NumberRow({ option: { field, label, help, least, most }, settings, change }: RowProps) {
  // Where 0 is not a value, it stands for the default.
  const unset = least === 0n ? undefined : 0;
  return (
    <Row label={label} help={help}>
      <input
        type="number"
        inputMode="numeric"
        min={Number(least)}
        max={Number(most)}
        placeholder="default"
        defaultValue={settings[field] === unset ? "" : String(settings[field])}
        // A change of mode or cup may reset the setting, and a new key makes the input show that.
        key={settings.cup.length > 0 ? "cup" : settings.mode}
        onFocus={(event) => event.currentTarget.select()}
        onClick={(event) => event.currentTarget.select()}
        onInput={({ currentTarget: { value } }) => change({ [field]: value === "" ? unset : Number(value) })}
      />
    </Row>
  );
}

// A seed has more digits than a number input keeps.
function SeedRow({ option: { label, help }, change }: RowProps) {
  return (
    <Row label={label} help={help}>
      <input
        type="text"
        inputMode="numeric"
        pattern="[0-9]{0,19}"
        title="Up to 19 digits"
        placeholder="default"
        onInput={({ currentTarget: { value } }) => change({ seed: /^\d+$/.test(value) ? BigInt(value) : undefined })}
      />
    </Row>
  );
}

function MapRows({ app, option: { label, help }, settings, change }: RowProps) {
  const maps = [...new Set(["", "random", settings.map, ...(app.session.welcome?.maps ?? [])])];
  const loadMap = async (file: File) => {
    if (file.size > options.MAX_MAP_BYTES)
      app.notice.show(`A map file may have up to ${options.MAX_MAP_BYTES >> 10} KiB.`);
    else if (file.size === 0) app.notice.show("That map file is empty.");
    else {
      const map = file.name.replace(/\.\w+$/, "").slice(0, 16) || "file";
      change({ map, mapText: new Uint8Array(await file.arrayBuffer()) });
    }
  };
  return (
    <>
      <Row label={label} help={help}>
        <Select
          value={settings.map}
          choices={maps.map((map) => [map, map || "default"])}
          onChange={(map) => change({ map, mapText: new Uint8Array() })}
        />
      </Row>
      <FileButton label="Use a map, .gnl or .nsnake file..." onFile={loadMap} />
    </>
  );
}

function OptionRow(props: RowProps) {
  const { option, settings, change } = props;
  const { field, label, help, kind, least, most } = option;
  if (field === "map") return <MapRows {...props} />;
  if (field === "seed") return <SeedRow {...props} />;
  if (field === "cup") {
    const flip = (on: boolean) => change({ cup: on ? options.DEFAULT_CUP : [] });
    return <Switch label={label} help={help} on={settings.cup.length > 0} onChange={flip} />;
  }
  if (field === "teams") {
    const counts = Array.from({ length: Number(most - least) + 1 }, (_, index) => Number(least) + index);
    const choices = [0, ...counts].map((teams): [number, string] => [teams, teams ? `${teams}` : "none"]);
    return (
      <Row label={label}>
        <Select value={settings.teams} choices={choices} onChange={(teams) => change({ teams })} />
      </Row>
    );
  }
  if (field === "botLevel") {
    const choices = option.choices.map((word, index): [BotLevel, string] => [index + 1, word]);
    return (
      <Row label={label}>
        <Select
          value={settings.botLevel || BotLevel.NORMAL}
          choices={choices}
          onChange={(botLevel) => change({ botLevel })}
        />
      </Row>
    );
  }
  const on = settings[field] as boolean | undefined;
  const set = (value: boolean | undefined) => change({ [field]: value });
  if (kind === Kind.SWITCH) return <Switch label={label} help={help} on={on ?? false} onChange={set} />;
  if (kind !== Kind.OVERRIDE) return kind === Kind.NUMBER ? <NumberRow {...props} /> : null;
  return (
    <Row label={label} help={help}>
      <Select value={on} choices={OVERRIDE_CHOICES} onChange={set} />
    </Row>
  );
}

export function SettingsFields({ app, settings, onChange, expanded = false, children }: Props) {
  const { welcome } = app.session;
  const change = (fields: Partial<RoomSettings>) => onChange(options.changed(settings, fields, welcome));
  const offered = options.optionsOf(welcome).filter((option) => options.isOffered(option, settings, welcome));
  const main = MAIN_FIELDS.flatMap((name) => offered.filter(({ field }) => field === name));
  const more = offered.filter(({ field }) => !MAIN_FIELDS.includes(field) && !MODE_PICKER_FIELDS.includes(field));
  const cupOption = offered.find(({ field }) => field === "cup");
  const row = (option: options.Option) => (
    <OptionRow key={option.field} app={app} option={option} settings={settings} change={change} />
  );
  return (
    <>
      {cupOption && settings.cup.length > 0 ? (
        <CupEditor
          option={cupOption}
          cup={settings.cup}
          modes={welcome?.modes.map(({ name }) => name) ?? []}
          onChange={(cup) => change({ cup })}
        />
      ) : (
        <ModePicker
          choices={options.modeChoices(welcome)}
          chosen={options.modeName(settings)}
          onChoose={({ mode, royale }) => change({ mode, royale })}
        />
      )}
      {main.map(row)}
      {children}
      {/* A row that the browser finds invalid must be in sight to say so. */}
      <details open={expanded} onInvalidCapture={(event) => event.currentTarget.setAttribute("open", "")}>
        <summary>More options</summary>
        {more.map(row)}
      </details>
    </>
  );
}
