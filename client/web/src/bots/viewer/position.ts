import { concatBytes } from "@noble/hashes/utils";
import { frameAt } from "../../protocol/framing";
import { ServerMessage } from "../../protocol/messages";

const MAGIC_BYTES = 8;

/** A replay file cut off after a tick, and without what the bots printed, as AskScript takes it. */
export function replayUpTo(file: Uint8Array, tick: number): Uint8Array {
  let offset = frameAt(file, MAGIC_BYTES)?.end ?? file.length;
  const parts = [file.subarray(0, offset)];
  for (let next = frameAt(file, offset); next; offset = next.end, next = frameAt(file, offset)) {
    const { body } = ServerMessage.decode(next.payload);
    if ((body?.$case === "keyframe" || body?.$case === "delta") && body.value.tick > tick) break;
    if (body?.$case !== "botOutput") parts.push(file.subarray(offset, next.end));
  }
  return concatBytes(...parts);
}
