// What the editor and the league pages share: the bar at the top, links, and the field for the author's name.
import type { ComponentChildren } from "preact";
import type { App } from "../app/app";
import { Button, TextField } from "../widgets/controls";
import { Icon } from "../widgets/icon";
import { editorPath, leaguePath } from "./addresses";

interface LinkProps {
  app: App;
  /** Empty for the title screen. */
  path: string;
  class?: string;
  label?: string;
  current?: boolean;
  children: ComponentChildren;
}

export function go(app: App, path: string): void {
  const route = path ? ({ kind: "section", path } as const) : ({ kind: "home" } as const);
  // A dialog's entry in the history makes way for the page that it leads to.
  if (app.navigation.page) app.navigation.replace(route);
  else app.navigation.push(route);
  scrollTo(0, 0);
}

export function Link({ app, path, class: className, label, current, children }: LinkProps) {
  const follow = (event: MouseEvent) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    go(app, path);
  };
  return (
    <a
      href={new URL(path, app.navigation.root).href}
      class={className}
      aria-label={label}
      aria-current={current ? "page" : undefined}
      onClick={follow}
    >
      {children}
    </a>
  );
}

export const openDialog = (app: App, name: string) => app.navigation.open({ kind: "section", name });

/** The name of the open dialog, if it is this section's. */
export const dialogOf = ({ navigation: { page } }: App) => (page?.kind === "section" ? page.name : undefined);

/** What is typed here becomes the player's name with App.applyTypedName(). */
export function AuthorField({ app, autofocus }: { app: App; autofocus?: boolean }) {
  const type = (name: string) => {
    app.typedName = name;
    app.onChange();
  };
  return (
    <TextField
      label="Your name"
      help="The table shows it"
      value={app.nameField}
      onInput={type}
      required
      autofocus={autofocus}
    />
  );
}

interface FrameProps {
  app: App;
  section: "editor" | "leagues";
  /** For the right end of the bar. */
  tools?: ComponentChildren;
  children: ComponentChildren;
}

export function Frame({ app, section, tools, children }: FrameProps) {
  const { session } = app;
  return (
    // The keys of the game's menus, where arrows move the focus, would keep these pages from scrolling.
    <main class={`bots bots-${section}`} onKeyDown={(event) => event.stopPropagation()}>
      <header class="bots-bar">
        <Link app={app} path="" class="button bare" label="Title screen">
          <Icon name="back" />
        </Link>
        <div class="bots-tabs">
          <Link app={app} path={editorPath()} current={section === "editor"}>
            Bot editor
          </Link>
          <Link app={app} path={leaguePath({ league: "" })} current={section === "leagues"}>
            Leagues
          </Link>
        </div>
        {tools}
        {session.identity.name && (
          <span class="bots-author">
            <Button
              label={session.identity.name}
              icon="person"
              look="quiet"
              onClick={() => app.navigation.open({ kind: "settings" })}
            />
          </span>
        )}
      </header>
      {children}
      {session.link !== "online" && (
        <p class="offline late" role="status">
          {session.problem?.message ?? "Connecting to the server..."}
          {section === "editor" && " You can go on writing."}
        </p>
      )}
    </main>
  );
}
