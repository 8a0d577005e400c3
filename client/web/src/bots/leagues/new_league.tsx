// The form that makes a private league.
import { useState } from "preact/hooks";
import type { App } from "../../app/app";
import { isSuggested } from "../../app/names";
import { modeChoices } from "../../app/room_options";
import { Button, Problem, Row, Select, TextField } from "../../widgets/controls";
import { Dialog } from "../../widgets/dialog";
import { useAction } from "../../widgets/hooks";
import { ModePicker } from "../../widgets/mode_picker";
import { leaguePath } from "../addresses";
import { AuthorField, go } from "../frame";
import { MAX_SEATS, query } from "../protocol";
import { DeadlineField, deadlineOf } from "./deadline_field";

const SEATS = Array.from({ length: MAX_SEATS - 1 }, (_, index): [number, string] => [index + 2, `${index + 2}`]);

export function NewLeague({ app }: { app: App }) {
  const { welcome, identity } = app.session;
  const [asksName] = useState(identity.name === "" || isSuggested(identity.name));
  const [name, setName] = useState("");
  const [settings, setSettings] = useState({ mode: "duel", map: "", seats: 2 });
  const [deadline, setDeadline] = useState("");
  const { busy, problem, submit } = useAction();
  const make = async () => {
    const value = { name, settings, deadlineUnix: deadlineOf(deadline) };
    if (asksName) await app.applyTypedName();
    go(app, leaguePath({ league: (await query(app.session, { $case: "newLeague", value }, "league")).code }));
  };
  return (
    <Dialog app={app} title="Make a league">
      <form onSubmit={submit(make)}>
        <TextField label="League name" value={name} onInput={setName} required autofocus />
        {asksName && <AuthorField app={app} />}
        <ModePicker
          choices={modeChoices(welcome).filter(({ name, mode }) => name === mode)}
          chosen={settings.mode}
          onChoose={({ mode }) => setSettings({ ...settings, mode })}
        />
        <Row label="Map">
          <Select
            value={settings.map}
            choices={["", "random", ...(welcome?.maps ?? [])].map((map) => [map, map || "default"])}
            onChange={(map) => setSettings({ ...settings, map })}
          />
        </Row>
        <Row label="Snakes in a game">
          <Select value={settings.seats} choices={SEATS} onChange={(seats) => setSettings({ ...settings, seats })} />
        </Row>
        <DeadlineField value={deadline} onInput={setDeadline} />
        <footer>
          <Problem text={problem} />
          <Button label="Make the league" look="primary" busy={busy} />
        </footer>
      </form>
    </Dialog>
  );
}
