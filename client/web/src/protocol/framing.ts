// A frame is a varint byte count and then one message.
import { BinaryWriter } from "@bufbuild/protobuf/wire";
import { concatBytes } from "@noble/hashes/utils";

const MAX_FRAME_BYTES = 1024 * 1024;

export function frame(payload: Uint8Array): Uint8Array {
  return new BinaryWriter().bytes(payload).finish();
}

/** The frame that starts at `offset`, or nothing if it is not whole. Throws if it is over the limit. */
export function frameAt(bytes: Uint8Array, offset: number): { payload: Uint8Array; end: number } | undefined {
  let length = 0;
  for (let index = 0; index < 3; index++) {
    const byte = bytes[offset + index];
    if (byte === undefined) return undefined;
    length |= (byte & 0x7f) << (7 * index);
    if (byte >= 0x80) continue;
    if (length > MAX_FRAME_BYTES) break;
    const end = offset + index + 1 + length;
    return end > bytes.length ? undefined : { payload: bytes.subarray(end - length, end), end };
  }
  throw new Error("The frame is too large.");
}

/** Cuts a stream into frames, wherever its pieces happen to end. */
export class FrameReader {
  private rest: Uint8Array = new Uint8Array();

  feed(bytes: Uint8Array): Uint8Array[] {
    const stream = this.rest.length > 0 ? concatBytes(this.rest, bytes) : bytes;
    const payloads = [];
    let offset = 0;
    for (let next = frameAt(stream, 0); next; next = frameAt(stream, offset)) {
      payloads.push(next.payload);
      offset = next.end;
    }
    this.rest = stream.subarray(offset);
    return payloads;
  }
}
