import type { App } from "../app/app";
import { askAboutMaps } from "./requests";
import { workspaceOf } from "./workspace";

/** Makes a draft of the map of the room on screen. It fails with a Refusal. */
export async function keepMap(app: App): Promise<void> {
  const { room, settings } = app.session.view;
  const name = room.mapName || (settings.map !== "random" && settings.map) || room.name;
  const { source } = await askAboutMaps(app.session, { $case: "keep", value: true });
  const workspace = workspaceOf(app);
  workspace.start(name, source.text);
  app.notice.show(
    workspace.unsaved
      ? "This browser has no room for the map. Open the map editor before you close the page, and save it as a file."
      : `Kept as "${name}". It is in the map editor.`,
  );
}
