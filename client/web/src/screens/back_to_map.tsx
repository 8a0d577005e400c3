import type { App } from "../app/app";
import { Button } from "../widgets/controls";

/** In a room that was entered from the map editor or from a map's page, leads back there. */
export function BackToMap({ app, look }: { app: App; look: "plain" | "icon" }) {
  const { cameFrom } = app.navigation;
  if (!cameFrom) return null;
  const label = cameFrom.startsWith("maps/") ? "Back to the map's page" : "Back to the editor";
  return <Button label={label} icon="back" look={look} onClick={() => app.leave()} />;
}
