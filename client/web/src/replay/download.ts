import type { Session } from "../session/session";
import { MAX_REPLAY_BYTES } from "./replay_player";

// Keeps a download over a fast link under the server's limit on requests.
const CHUNK_PERIOD_MS = 30;

/** Fetches a replay file chunk by chunk. `onProgress` gets the share that has arrived. */
export async function downloadReplay(
  session: Session,
  id: bigint,
  signal: AbortSignal,
  onProgress: (share: number) => void,
): Promise<Uint8Array> {
  let file: Uint8Array | undefined;
  for (let offset = 0; ; ) {
    const pause = new Promise((resolve) => setTimeout(resolve, CHUNK_PERIOD_MS));
    const answer = await session.query({ $case: "getReplay", value: { id, offset: BigInt(offset) } });
    signal.throwIfAborted();
    if (answer.$case !== "replayChunk" || answer.value.data.length === 0) {
      throw new Error("The server sent a broken replay.");
    }
    const { total, data } = answer.value;
    if (total > MAX_REPLAY_BYTES) throw new Error(`That replay is over the limit of ${MAX_REPLAY_BYTES >> 20} MiB.`);
    file ??= new Uint8Array(Number(total));
    if (offset + data.length > file.length) throw new Error("The server sent a broken replay.");
    file.set(data, offset);
    offset += data.length;
    if (offset === file.length) return file;
    onProgress(offset / file.length);
    await pause;
  }
}
