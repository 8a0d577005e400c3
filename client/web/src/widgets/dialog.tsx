import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { App } from "../app/app";
import { isComposing } from "../input/commands";
import { Button } from "./controls";

/** A menu over the screen. The browser keeps the focus inside it. */
export function Dialog(props: { app: App; title: string; wide?: boolean; children?: ComponentChildren }) {
  const { app, title, wide, children } = props;
  const dialog = useRef<HTMLDialogElement>(null);
  // A selection that is dragged out of a field also ends in a click on the backdrop.
  const pressedOutside = useRef(false);
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    return () => element?.close();
  }, []);
  const close = (event?: Event) => {
    event?.preventDefault();
    app.navigation.close();
  };
  return (
    <dialog
      ref={dialog}
      class={wide ? "wide" : undefined}
      aria-labelledby="dialog-title"
      onCancel={close}
      onKeyDown={(event) => event.key === "Escape" && !isComposing(event) && close(event)}
      onPointerDown={(event) => {
        pressedOutside.current = event.target === dialog.current;
      }}
      onClick={(event) => pressedOutside.current && event.target === dialog.current && close()}
    >
      <header>
        <h2 id="dialog-title" tabIndex={-1}>
          {title}
        </h2>
        <Button label="Close" icon="close" look="icon" onClick={close} />
      </header>
      <div class="content">{children}</div>
      <Notice app={app} />
    </dialog>
  );
}

export function Notice({ app }: { app: App }) {
  return (
    <div class="notice" role="status">
      {app.notice.text && <p key={app.notice.text}>{app.notice.text}</p>}
    </div>
  );
}
