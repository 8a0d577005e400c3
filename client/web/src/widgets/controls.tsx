// Buttons and form rows.
import type { ComponentChildren } from "preact";
import { Icon, type IconName } from "./icon";

interface ButtonProps {
  label: string;
  icon?: IconName;
  /** An "icon" button shows no words; its label is for screen readers and the tooltip. */
  look?: "primary" | "plain" | "quiet" | "danger" | "icon";
  /** Without it, the button submits its form. */
  onClick?: () => void;
  /** The key that does the same. */
  shortcut?: string;
  busy?: boolean;
  autofocus?: boolean;
}

export function Button({ label, icon, look = "plain", onClick, shortcut, busy, autofocus }: ButtonProps) {
  const bare = look === "icon";
  return (
    <button
      type={onClick ? "button" : "submit"}
      class={`button ${bare ? "bare" : look}`}
      onClick={onClick}
      aria-label={bare ? label : undefined}
      title={bare ? label : undefined}
      aria-busy={busy}
      autofocus={autofocus}
    >
      {icon && <Icon name={icon} />}
      {!bare && <span>{label}</span>}
      {shortcut && (
        <span aria-hidden="true" class="for-keys">
          <kbd>{shortcut}</kbd>
        </span>
      )}
    </button>
  );
}

/** A label and its explanation, beside or above the control that it is given. */
export function Row(props: { label: string; help?: string; stacked?: boolean; children: ComponentChildren }) {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the control is in `children`.
    <label class={props.stacked ? "row stacked" : "row"}>
      <span>
        {props.label}
        {props.help && <small>{props.help}</small>}
      </span>
      {props.children}
    </label>
  );
}

export function Switch(props: { label: string; help?: string; on: boolean; onChange: (on: boolean) => void }) {
  return (
    <Row label={props.label} help={props.help}>
      <input type="checkbox" checked={props.on} onChange={(event) => props.onChange(event.currentTarget.checked)} />
    </Row>
  );
}

interface TextFieldProps {
  label: string;
  help?: string;
  value: string;
  onInput: (value: string) => void;
  secret?: boolean;
  required?: boolean;
  autofocus?: boolean;
}

export function TextField({ label, help, value, onInput, secret, required, autofocus }: TextFieldProps) {
  return (
    <Row label={label} help={help} stacked>
      <input
        type={secret ? "password" : "text"}
        value={value}
        onInput={(event) => onInput(event.currentTarget.value)}
        onFocus={(event) => event.currentTarget.select()}
        required={required}
        autofocus={autofocus}
        maxLength={400}
        autocomplete={secret ? "new-password" : "off"}
        spellcheck={false}
        enterkeyhint="go"
      />
    </Row>
  );
}

export function Select<T>(props: { label?: string; value: T; choices: [T, string][]; onChange: (value: T) => void }) {
  const { label, value, choices, onChange } = props;
  const chosen = choices.findIndex(([each]) => each === value);
  const choose = (choice: [T, string] | undefined) => choice && onChange(choice[0]);
  return (
    <select aria-label={label} value={chosen} onChange={(event) => choose(choices[event.currentTarget.selectedIndex])}>
      {choices.map(([, text], index) => (
        <option key={text} value={index}>
          {text}
        </option>
      ))}
    </select>
  );
}

export function FileButton({ label, onFile }: { label: string; onFile: (file: File) => void }) {
  const choose = (input: HTMLInputElement) => {
    const file = input.files?.[0];
    if (file) onFile(file);
    input.value = "";
  };
  return (
    <label class="button quiet">
      {label}
      <input type="file" class="unseen" onChange={(event) => choose(event.currentTarget)} />
    </label>
  );
}

export function Problem({ text }: { text: string }) {
  return (
    <p class="problem" role="alert">
      {text}
    </p>
  );
}
