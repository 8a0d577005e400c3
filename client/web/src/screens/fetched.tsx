import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import type { App } from "../app/app";

export type Screens = typeof import("./on_demand");
let fetched: Screens | undefined;

/** Shows what `children` makes of the screens that are fetched on demand, once they are here. */
export function OnDemand({ app, children }: { app: App; children: (screens: Screens) => VNode | null }) {
  useEffect(() => {
    import("./on_demand").then(
      (screens) => {
        fetched = screens;
        app.onChange();
      },
      () => {
        app.navigation.closeAll();
        app.notice.show("A part of this page did not load. Reload it.");
      },
    );
  }, [app]);
  return fetched ? children(fetched) : <Fetching />;
}

export function Fetching() {
  return (
    <div class="fetching late notice">
      <p role="status">Loading...</p>
    </div>
  );
}
