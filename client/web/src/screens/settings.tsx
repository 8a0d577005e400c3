import type { App } from "../app/app";
import { toggleFullScreen } from "../app/device";
import type { Setting } from "../app/profile";
import { Button, Switch } from "../widgets/controls";
import { Dialog } from "../widgets/dialog";

export function Settings({ app }: { app: App }) {
  const row = (setting: Setting, label: string, help?: string) => (
    <Switch label={label} help={help} on={app.profile.has(setting)} onChange={() => app.toggle(setting)} />
  );
  return (
    <Dialog app={app} title="Settings">
      {row("sound", "Sound")}
      {row("chat", "Show chat and emotes")}
      {row("pad", "Arrow pad", "Buttons to turn with, besides swipes")}
      {row("turnBoard", "Turn the board to fit", "On an upright screen, a wide board stands on end")}
      {document.fullscreenEnabled && <Button label="Full screen" icon="full" onClick={toggleFullScreen} />}
      <Button label="Use another device" icon="person" onClick={() => app.navigation.open({ kind: "carry" })} />
    </Dialog>
  );
}
