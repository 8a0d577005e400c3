import { useState } from "preact/hooks";
import { isLocal, rootAt } from "../app/address";
import type { App } from "../app/app";
import { Button } from "./controls";

/** On the server's own computer: warns that links lead nowhere for others, and takes the address that does. */
export function LocalAddress({ app }: { app: App }) {
  const [typed, setTyped] = useState<string>();
  const [wrong, setWrong] = useState(false);
  if (!isLocal(app.serversRoot)) return null;
  if (typed === undefined && !isLocal(app.linkTo(""))) {
    return <Button label="Change the address" look="quiet" onClick={() => setTyped(app.linkTo(""))} />;
  }
  const save = (event: Event) => {
    event.preventDefault();
    const root = rootAt(typed ?? "", app.navigation.root);
    setWrong(!root);
    if (!root) return;
    setTyped(undefined);
    app.profile.lasting.set("address", root);
    app.onChange();
  };
  return (
    <form class="local-address" onSubmit={save}>
      <small class="warning" role={wrong ? "alert" : undefined}>
        {wrong
          ? "That is no address that others can use. It is in this computer's network settings."
          : `${isLocal(app.linkTo("")) ? "This address works only on this computer. " : ""}What is its address on your network?`}
      </small>
      <input
        aria-label="This computer's address"
        placeholder="192.168.1.20"
        autocapitalize="none"
        spellcheck={false}
        value={typed ?? ""}
        onInput={(event) => setTyped(event.currentTarget.value)}
      />
      <Button label="Use it" />
    </form>
  );
}
