// Sends keys and gamepad presses to the game on screen, or else uses them to move around a menu.
import { type Command, commandOfKey, HEADING_OF, isComposing } from "./commands";
import { listenToGamepads } from "./gamepads";
import { InterruptedTyping } from "./interrupted_typing";

export interface InputTarget {
  /** Whether a board is on screen with no menu over it. */
  playing(): boolean;
  /**
   * Returns false for a command that means nothing now. `second` marks the arrow keys and the last gamepad, which
   * belong to the second player if there is one.
   */
  command(command: Command, second?: boolean): boolean;
}

const CONTROLS = "button:enabled, a[href], input:enabled, select, summary";
const TEXT_FIELDS = "input[type=text], input[type=password]";

function moveFocus(step: number): void {
  const scope = document.querySelector("dialog[open]") ?? document.body;
  const controls = [...scope.querySelectorAll<HTMLElement>(CONTROLS)].filter((control) => control.offsetParent);
  const index = controls.indexOf(document.activeElement as HTMLElement);
  controls.at(index < 0 ? 0 : (index + step) % controls.length)?.focus({ focusVisible: true } as FocusOptions);
}

function navigateMenu(command: Command): boolean {
  if (command === "up" || command === "left") moveFocus(-1);
  else if (command === "down" || command === "right") moveFocus(1);
  else return false;
  return true;
}

// A gamepad's button cannot type or open a list, so it submits a field's form and steps through a list.
function activate(control: Element | null): void {
  if (control instanceof HTMLSelectElement) {
    control.selectedIndex = (control.selectedIndex + 1) % control.length;
    control.dispatchEvent(new Event("change"));
  } else if (control instanceof HTMLInputElement && control.matches(TEXT_FIELDS)) {
    control.form?.requestSubmit();
  } else if (control instanceof HTMLElement) {
    control.click();
  }
}

/** For a key that is pressed while a board is on screen. */
export function onGameKey(event: KeyboardEvent, handleCommand: InputTarget["command"]): void {
  const command = commandOfKey(event);
  // Unlike the event's target, this may be inside a shadow root.
  const [element] = event.composedPath();
  if (!command) return;
  // Enter, Space and Tab keep their usual meaning on a control, and Shift-Tab always reaches the controls.
  if (command === "follow" && event.shiftKey) return;
  if ((command === "accept" || command === "follow") && element instanceof Element && element.matches(CONTROLS)) return;
  const held = event.repeat && command !== "stepBack" && command !== "stepForward";
  if (held || handleCommand(command, event.code.startsWith("Arrow"))) event.preventDefault();
  // Steering takes the focus off a button that was clicked earlier, so that Enter is the game's again.
  if (command in HEADING_OF && element instanceof HTMLButtonElement) element.blur();
}

function onKey(event: KeyboardEvent, target: InputTarget, typing: InterruptedTyping): void {
  const command = commandOfKey(event);
  const element = event.target instanceof HTMLElement ? event.target : undefined;
  if (element?.matches(TEXT_FIELDS)) {
    if (isComposing(event)) return;
    typing.typed(event.key, event.timeStamp);
    if (command === "back" && target.playing()) element.blur();
    if (command && (event.key === "ArrowUp" || event.key === "ArrowDown")) navigateMenu(command);
  } else if (target.playing() && typing.swallows(event.key, (command ?? "") in HEADING_OF, event.timeStamp)) {
    event.preventDefault();
  } else if (!command) {
    return;
  } else if (target.playing()) {
    onGameKey(event, target.command);
  } else if (event.key.startsWith("Arrow")) {
    if (!element?.matches("input[type=radio], input[type=number], select") && navigateMenu(command))
      event.preventDefault();
  } else if (command === "help" && !element?.matches("select")) {
    target.command(command);
  }
}

export function listenToInput(target: InputTarget): void {
  const typing = new InterruptedTyping();
  addEventListener("keydown", (event) => onKey(event, target, typing));
  addEventListener("pointerdown", () => typing.end());
  // A control that was clicked, not reached with the keyboard, leaves Enter and Space to the game.
  const releaseFocus = ({ detail, target: clicked }: MouseEvent) => {
    if (detail > 0 && target.playing() && clicked instanceof Element) clicked.closest<HTMLElement>("button, a")?.blur();
  };
  addEventListener("click", releaseFocus, { capture: true });
  listenToGamepads((command, last) => {
    if (target.playing() || command === "back") target.command(command, last);
    else if (command === "accept") activate(document.activeElement);
    else navigateMenu(command);
  });
}
