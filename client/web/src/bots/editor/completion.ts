// What the code editor offers as one types.
import {
  type Completion,
  type CompletionContext,
  type CompletionResult,
  snippetCompletion,
} from "@codemirror/autocomplete";
import { BOARD_MEMBERS, SNAKE_FIELDS } from "./reference";

const KEYWORDS = new Set(
  "and break do else elseif end false for function goto if in local nil not or repeat return then true until while".split(
    " ",
  ),
);
const GLOBALS = "ipairs pairs print tostring tonumber type math table string".split(" ");
const LIBRARIES = new Map([
  ["math", "abs ceil floor huge max min random sqrt"],
  ["table", "concat insert remove sort unpack"],
  ["string", "find format gsub len lower rep sub upper"],
]);
const DIRECTIONS = ["up", "right", "down", "left"];
const MIN_LETTERS = 3;

const named = (names: string[]): Completion[] => names.map((label) => ({ label }));

const BOARD: Completion[] = BOARD_MEMBERS.map(({ name, parameters, meaning }) => {
  const completion = { label: name, detail: parameters, info: meaning.replaceAll("`", "") };
  // Tab goes from one parameter to the next.
  return parameters ? snippetCompletion(`${name}${parameters.replace(/\w+/g, "#{$&}")}#{}`, completion) : completion;
});

function membersOf(owner: string, source: string): Completion[] {
  const library = LIBRARIES.get(owner);
  if (library) return named(library.split(" "));
  if (owner === "board" || new RegExp(`\\b${owner}\\s*=\\s*\\w+\\.simulate\\b`).test(source)) return BOARD;
  if (owner === "head" || owner === "cell") return named(["x", "y"]);
  return named(owner === "you" || owner === "me" ? SNAKE_FIELDS : [...SNAKE_FIELDS, "x", "y"]);
}

/** `before` is the line up to the word that is being typed. */
function optionsFor(before: string, word: string, source: string, explicit: boolean): Completion[] {
  const code = before.replace(/"[^"]*"|'[^']*'/g, "");
  if (code.includes("--")) return [];
  if (/["']/.test(code)) return /^[^"']*["']$/.test(code) && (word || explicit) ? named(DIRECTIONS) : [];
  const member = /(?:\b([A-Za-z_]\w*)|[\])])\.$/.exec(code);
  if (member) return membersOf(member[1] ?? "_", source);
  if (KEYWORDS.has(word) || /\b(local|function|for)\s+$/.test(code)) return [];
  if (word.length < MIN_LETTERS && !explicit) return [];
  const words = source.replace(/--.*|"[^"\n]*"|\.\w+/g, " ").match(/\b[A-Za-z_]\w{2,}/g) ?? [];
  return named([...new Set([...GLOBALS, ...words])].filter((each) => !KEYWORDS.has(each)));
}

export function completeLua({ state, pos, explicit }: CompletionContext): CompletionResult | null {
  const line = state.sliceDoc(state.doc.lineAt(pos).from, pos);
  const word = /\w*$/.exec(line)?.[0] ?? "";
  const from = pos - word.length;
  const source = `${state.sliceDoc(0, from)} ${state.sliceDoc(pos)}`;
  const options = optionsFor(line.slice(0, line.length - word.length), word, source, explicit).filter(({ label }) =>
    label.startsWith(word),
  );
  // After a whole word, Enter must start a new line.
  const whole = options.some(({ label }) => label === word);
  return options.length > 0 && !whole ? { from, options } : null;
}
