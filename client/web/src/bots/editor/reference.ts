// The reference of the Lua API, read from the manual's own text.
import manual from "../../../../../docs/bots.md" with { type: "text" };

export type Block =
  | { kind: "heading" | "paragraph"; text: string }
  | { kind: "table"; header: string; rows: [term: string, meaning: string][] };

export interface Member {
  name: string;
  /** Such as "(cell, direction)". Empty unless it is a function. */
  parameters: string;
  meaning: string;
}

const SECTION = "## Lua scripts\n";

function blockOf(text: string): Block {
  if (text.startsWith("#")) return { kind: "heading", text: text.replace(/^#+ /, "") };
  if (!text.startsWith("|")) return { kind: "paragraph", text: text.replaceAll("\n", " ") };
  const [[header] = [""], , ...rows] = text.split("\n").map((line): [string, string] => {
    const [, term = "", meaning = ""] = line.split("|").map((cell) => cell.trim());
    return [term, meaning];
  });
  return { kind: "table", header, rows };
}

// The manual's links lead to files that the server does not have, so only their text stays.
export const REFERENCE: Block[] = (manual.replaceAll("\r", "").split(SECTION)[1]?.split("\n## ")[0] ?? "")
  .replace(/\sSee the \[examples\].*/, "")
  .replace(/\[([^\]`]+)\]\([^)]+\)/g, "$1")
  .trim()
  .split("\n\n")
  .map(blockOf);

const codeIn = (text: string) => text.split("`").filter((_, index) => index % 2 === 1);

export const BOARD_MEMBERS: Member[] = REFERENCE.flatMap((block) =>
  block.kind === "table" && block.header === "`board.`" ? block.rows : [],
).flatMap(([terms, meaning]) =>
  codeIn(terms).map((term) => {
    const [name = ""] = term.split("(");
    return { name, parameters: term.slice(name.length), meaning };
  }),
);

/** From the sentence that lists them, in which a mode's name follows "in". */
export const SNAKE_FIELDS: string[] = REFERENCE.flatMap((block) => {
  const sentence = block.kind === "paragraph" && /^A snake has (.*?)\./.exec(block.text)?.[1];
  return sentence ? codeIn(sentence.replace(/ in `\w+`/g, "")) : [];
});
