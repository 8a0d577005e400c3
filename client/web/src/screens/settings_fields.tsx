// A room's settings as form rows. What is left empty takes the mode's default.
import type { ComponentChildren } from "preact";
import type { App } from "../app/app";
import * as options from "../app/room_options";
import { BotLevel, type RoomSettings } from "../protocol/messages";
import { FileButton, Row, Select, Switch } from "../widgets/controls";
import { ModePicker } from "../widgets/mode_picker";
import { CupEditor } from "./cup_editor";

const BOT_LEVELS: [BotLevel, string][] = [
  [BotLevel.EASY, "easy"],
  [BotLevel.NORMAL, "normal"],
  [BotLevel.HARD, "hard"],
];
const TEAM_CHOICES: [number, string][] = [0, 2, 3, 4].map((teams) => [teams, teams ? `${teams}` : "none"]);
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

export function SettingsFields({ app, settings, onChange, expanded = false, children }: Props) {
  const { welcome } = app.session;
  const change = (fields: Partial<RoomSettings>) => onChange({ ...settings, ...fields });
  const maps = [...new Set(["", "random", settings.map, ...(welcome?.maps ?? [])])];
  const modes = welcome?.modes ?? [];
  const inCup = settings.cup.length > 0;
  const hasRounds = modes.some(({ name, rounds }) => rounds && (inCup ? settings.cup : [settings.mode]).includes(name));

  const switchRow = (field: "hold" | "keepBots" | "chooseTeams" | "teammatesCollide", label: string, help: string) => (
    <Switch label={label} help={help} on={settings[field]} onChange={(on) => change({ [field]: on })} />
  );
  const loadMap = async (file: File) => {
    if (file.size > options.MAX_MAP_BYTES)
      app.notice.show(`A map file may have up to ${options.MAX_MAP_BYTES >> 10} KiB.`);
    else if (file.size === 0) app.notice.show("That map file is empty.");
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
          // These changes may put a setting back to its default.
          key={inCup ? "cup" : settings.mode}
          onFocus={(event) => event.currentTarget.select()}
          onClick={(event) => event.currentTarget.select()}
          onInput={({ currentTarget: { value } }) => change({ [field]: value === "" ? unset : Number(value) })}
        />
      </Row>
    );
  };
  return (
    <>
      {inCup ? (
        <CupEditor
          cup={settings.cup}
          modes={modes.map(({ name }) => name)}
          onChange={(cup) => onChange(options.withCup(settings, cup))}
        />
      ) : (
        <ModePicker
          choices={options.modeChoices(welcome)}
          chosen={options.modeName(settings)}
          onChoose={(choice) => onChange(options.withMode(settings, choice, options.modeChoices(welcome)))}
        />
      )}
      <Switch
        label="Cup"
        help="Play several modes in turn, and carry the points over"
        on={inCup}
        onChange={(on) => onChange(options.withCup(settings, on ? options.DEFAULT_CUP : []))}
      />
      {switchRow("hold", "Wait for all", "Start each match when everyone is ready")}
      <Row label="Teams">
        <Select
          value={settings.teams}
          choices={TEAM_CHOICES}
          onChange={(teams) => onChange(options.withTeams(settings, teams))}
        />
      </Row>
      {settings.teams > 0 &&
        switchRow("chooseTeams", "Choose teams", "Players pick their teams; otherwise they are kept even")}
      {settings.teams > 0 &&
        switchRow("teammatesCollide", "Teammates collide", "Teammates do not pass through each other")}
      {options.MAIN_NUMBERS.map(numberRow)}
      {hasRounds && numberRow(options.HEAT_SIZE)}
      {children}
      {/* A row that the browser finds invalid must be in sight to say so. */}
      <details open={expanded} onInvalidCapture={(event) => event.currentTarget.setAttribute("open", "")}>
        <summary>More options</summary>
        <Row label="Bot level">
          <Select
            value={settings.botLevel || BotLevel.NORMAL}
            choices={BOT_LEVELS}
            onChange={(botLevel) => change({ botLevel })}
          />
        </Row>
        {switchRow("keepBots", "Keep bots", "House bots stay until a player needs the seat")}
        {!inCup && (
          <Row label="Map" help="One of the server's maps, or a new random arena">
            <Select
              value={settings.map}
              choices={maps.map((map) => [map, map || "default"])}
              onChange={(map) => change({ map, mapText: new Uint8Array() })}
            />
          </Row>
        )}
        {!inCup && <FileButton label="Use a map, .gnl or .nsnake file..." onFile={loadMap} />}
        {options.MORE_NUMBERS.filter(({ ofBoard }) => !(inCup && ofBoard)).map(numberRow)}
        {options.OVERRIDES.filter(({ field }) => !(inCup && field === "wrap")).map(({ field, label, help }) => (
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
