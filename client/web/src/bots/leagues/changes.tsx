// Changing a league, and asking first.
import type { ComponentChildren } from "preact";
import type { App } from "../../app/app";
import { Button, Problem } from "../../widgets/controls";
import { Dialog } from "../../widgets/dialog";
import { useAction } from "../../widgets/hooks";
import { leaguePath } from "../addresses";
import { go } from "../frame";
import { type ChangeLeague, type League, send } from "../protocol";
import type { LeagueProps } from "./league_page";

export type Change = NonNullable<ChangeLeague["action"]>;

export const changeLeague = (app: App, { code }: League, action: Change) =>
  send(app.session, { $case: "changeLeague", value: { league: code, action } });

interface Props extends LeagueProps {
  title: string;
  label: string;
  action: Change;
  children: ComponentChildren;
}

export function Confirm({ app, league, refresh, title, label, action, children }: Props) {
  const { busy, problem, run } = useAction();
  const confirm = async () => {
    await changeLeague(app, league, action);
    if (action.$case === "delete") return go(app, leaguePath({ league: "" }));
    app.navigation.closeAll();
    refresh();
  };
  return (
    <Dialog app={app} title={title}>
      <p>{children}</p>
      <Problem text={problem} />
      <Button label={label} look="danger" busy={busy} onClick={() => run(confirm)} />
      <Button label="Cancel" look="quiet" autofocus onClick={() => app.navigation.close()} />
    </Dialog>
  );
}
