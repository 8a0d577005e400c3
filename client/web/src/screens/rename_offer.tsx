import type { App } from "../app/app";
import { isSuggested } from "../app/names";
import { Button } from "../widgets/controls";

/** For someone who came by a link and was given a name. */
export function RenameOffer({ app }: { app: App }) {
  if (!isSuggested(app.session.identity.name)) return null;
  return <Button label="Choose your own name" look="quiet" onClick={() => app.navigation.open({ kind: "name" })} />;
}
