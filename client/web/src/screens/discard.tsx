// The questions that come before what cannot be undone.
import type { App } from "../app/app";
import type { LiveGame } from "../app/live_game";
import type { Command } from "../input/commands";
import { Button } from "../widgets/controls";
import { Dialog } from "../widgets/dialog";

interface Props {
  app: App;
  game: LiveGame;
}

export function ConfirmDiscard(
  props: Props & { title: string; text: string; action: string; onConfirm: () => void; onCancel?: () => void },
) {
  const { app, game, title, text, action, onConfirm, onCancel = () => app.navigation.close() } = props;
  return (
    <Dialog app={app} title={title}>
      <p>{text}</p>
      {game.results && <Button label="Save the results as CSV" icon="save" onClick={() => game.saveResults()} />}
      <Button label={action} look="danger" onClick={onConfirm} />
      <Button label="Cancel" look="quiet" onClick={onCancel} />
    </Dialog>
  );
}

export function CloseRoom({ app, game }: Props) {
  return (
    <ConfirmDiscard
      app={app}
      game={game}
      title={`Close ${game.view.room.name}?`}
      text="Everyone is put out. The room, its link, its code and its results are deleted. Scores and replays stay."
      action="Close the room"
      onConfirm={() => game.session.send({ $case: "closeRoom", value: {} })}
    />
  );
}

export function EndMatch({ app, game }: Props) {
  const end = () => {
    game.session.send({ $case: "endMatch", value: {} });
    app.navigation.closeAll();
  };
  return (
    <Dialog app={app} title="End the match now?">
      <p>The scores count as they stand.</p>
      <Button label="End it for everyone" look="danger" onClick={end} />
      <Button label="Cancel" look="quiet" onClick={() => app.navigation.close()} />
    </Dialog>
  );
}

export function NewCup({ app, game, command }: Props & { command: Command }) {
  const goOn = () => {
    game.mayDiscard = true;
    game.command(command);
    app.navigation.closeAll();
  };
  return (
    <ConfirmDiscard
      app={app}
      game={game}
      title="Play another cup?"
      text="Its results replace those of the cup that is over."
      action="Discard the results and go on"
      onConfirm={goOn}
    />
  );
}
