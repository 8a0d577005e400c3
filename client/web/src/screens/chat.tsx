// What has been said in the room, and the ways to say something.
import type { App } from "../app/app";
import { clipMessage, EMOTES } from "../app/chat";
import type { LiveGame } from "../app/live_game";
import { type Command, isComposing } from "../input/commands";
import { skinOf } from "../paint/palette";
import { Button } from "../widgets/controls";
import { Dialog } from "../widgets/dialog";

/** The newest line is at the bottom, and stays in sight. With `withinMs`, older lines are left out. */
export function ChatLog({ game, withinMs = Infinity }: { game: LiveGame; withinMs?: number }) {
  const lines = game.chat.lines.filter(({ at }) => performance.now() - at < withinMs);
  return (
    <div class="chat-log" role="log" aria-label="Chat">
      <ul>
        {lines.map(({ id, seat, name, text, emote }) => (
          <li key={id}>
            <bdi style={{ color: seat === undefined ? "var(--mint)" : skinOf(game.view.lookOf(seat)).light }}>
              {name}
            </bdi>{" "}
            <bdi class={emote ? "points" : undefined}>{text}</bdi>
          </li>
        ))}
      </ul>
    </div>
  );
}

/** `onEmpty` is called for Enter in an empty field. */
export function ChatField({ game, autofocus, onEmpty }: { game: LiveGame; autofocus?: boolean; onEmpty?: () => void }) {
  const { chat } = game;
  const setDraft = (text: string) => {
    chat.draft = clipMessage(text);
    game.onChange();
  };
  const send = (event: Event) => {
    event.preventDefault();
    game.say();
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key === "Enter" && !event.repeat && !isComposing(event) && chat.draft === "") onEmpty?.();
  };
  return (
    <form class="one-field" onSubmit={send}>
      <input
        type="text"
        aria-label="Message"
        placeholder="Say something"
        value={chat.draft}
        onInput={(event) => setDraft(event.currentTarget.value)}
        onKeyDown={onKeyDown}
        autofocus={autofocus}
        autocomplete="off"
        enterkeyhint="send"
      />
      <Button label="Send" />
    </form>
  );
}

/** The emotes, and the way to the chat while the player's snake is not moving. */
export function TalkBar({ app, game }: { app: App; game: LiveGame }) {
  return (
    <div class="talk">
      {EMOTES.map((text, index) => (
        <Button
          key={text}
          label={text}
          shortcut={`${index + 1}`}
          onClick={() => app.command(`emote${index + 1}` as Command)}
        />
      ))}
      {game.mayType && <Button label="Chat" icon="chat" shortcut="T" onClick={() => app.command("chat")} />}
    </div>
  );
}

export function ChatMenu({ app, game }: { app: App; game: LiveGame }) {
  return (
    <Dialog app={app} title="Chat">
      <ChatLog game={game} />
      <ChatField game={game} autofocus />
      <Button label="Hide someone's chat" look="quiet" onClick={() => app.command("players")} />
    </Dialog>
  );
}
