import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import type { App } from "../app/app";

export type Screens = typeof import("./on_demand");
let fetched: Screens | undefined;
let styling: Promise<unknown> | undefined;
let hasStyles = false;

/** `file` is what importing a CSS file gives. */
export function addStyleSheet(app: App, file: string): Promise<unknown> {
  const { href } = new URL(`assets/${file}`, app.navigation.root);
  return new Promise((onload, onerror) => {
    document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href, onload, onerror }));
  });
}

interface Props {
  app: App;
  /** It needs styles/on_demand.css, which takes one more round trip. */
  styled?: boolean;
  children: (screens: Screens) => VNode | null;
}

/** Shows what `children` makes of the screens that are fetched on demand, once they are here. */
export function OnDemand({ app, styled, children }: Props) {
  useEffect(() => {
    import("./on_demand")
      .then(async (screens) => {
        fetched = screens;
        app.onChange();
        styling ??= addStyleSheet(app, screens.styleSheet);
        await styling;
        hasStyles = true;
        app.onChange();
      })
      .catch(() => {
        app.navigation.closeAll();
        app.notice.show("A part of this page did not load. Reload it.");
      });
  }, [app]);
  return fetched && (hasStyles || !styled) ? children(fetched) : <Fetching />;
}

export function Fetching() {
  return (
    <div class="fetching late notice">
      <p role="status">Loading...</p>
    </div>
  );
}
