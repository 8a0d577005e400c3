// Scripts as bytes.
import { MAX_SCRIPT_BYTES } from "../protocol";

const LIMIT = `A script may have up to ${MAX_SCRIPT_BYTES >> 10} KiB.`;

/** It throws if the server would refuse a script of that size. */
export function encodeScript(text: string): Uint8Array {
  const bytes = new TextEncoder().encode(text);
  if (bytes.length > MAX_SCRIPT_BYTES) throw new Error(`Your script is too long. ${LIMIT}`);
  return bytes;
}

/** Without a byte order mark, and with the editor's line ends. */
export const decodeScript = (bytes: Uint8Array) => new TextDecoder().decode(bytes).replace(/\r\n?/g, "\n");

/** It fails, with a sentence for the player, unless the file can be a script. */
export async function readScriptFile(file: Pick<File, "size" | "arrayBuffer">): Promise<string> {
  if (file.size > MAX_SCRIPT_BYTES) throw new Error(`That file is too large. ${LIMIT}`);
  const text = decodeScript(new Uint8Array(await file.arrayBuffer()));
  if (/[\0\uFFFD]/.test(text)) throw new Error("That file is not plain text. Save it as UTF-8, and open it again.");
  if (text.trim() === "") throw new Error("That file is empty.");
  return text;
}
