// Sections are pages with addresses of their own. Their code, messages and styles are fetched when one is opened.
import type { FunctionComponent } from "preact";
import { useEffect } from "preact/hooks";
import type { App } from "../app/app";
import { addStyleSheet, Fetching } from "./fetched";

/** What a section's on_demand.ts exports. */
interface SectionModule {
  Section: FunctionComponent<{ app: App; path: string }>;
  /** What importing its CSS file gives. */
  styleSheet: string;
}

const maps = () => import("../maps/on_demand");
/** By the first word of the path. routeOf() and server/http/static_files.cpp list these words too. */
const SECTIONS: Record<string, () => Promise<SectionModule>> = {
  bots: () => import("../bots/editor_on_demand"),
  daily: () => import("../daily/on_demand"),
  leagues: () => import("../bots/leagues_on_demand"),
  maps,
};

const fetched = new Map<unknown, SectionModule["Section"]>();

export function Section({ app, path }: { app: App; path: string }) {
  const load = SECTIONS[path.split(/\W/)[0] ?? ""];
  useEffect(() => {
    if (fetched.has(load)) return;
    load?.()
      .then(async (module) => {
        await addStyleSheet(app, module.styleSheet);
        fetched.set(load, module.Section);
        app.onChange();
      })
      .catch(() => app.notice.show("A part of this page did not load. Reload it."));
  }, [app, load]);
  const Fetched = fetched.get(load);
  return Fetched ? <Fetched app={app} path={path} /> : <Fetching />;
}

/** Makes a draft, for the map editor, of the map of the room on screen. */
export function keepMap(app: App): void {
  maps()
    .then((module) => module.keepMap(app))
    .catch((error: Error) => app.notice.show(error.message));
}
