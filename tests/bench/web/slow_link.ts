// A TCP proxy with the delay and bandwidth of a mobile link. Unlike Chromium's own throttling, it includes the round
// trip that opens each connection, and slow start.
import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

const PACKET_BYTES = 1400;
const INITIAL_WINDOW_PACKETS = 10;

/** Returns the proxy's port. */
export async function startSlowLink(serverPort: number, roundTripMs: number, bitsPerSecond: number): Promise<number> {
  // When each direction, which all connections share, is next free.
  const busyUntil = { up: 0, down: 0 };

  const relay = (from: Socket, to: Socket, direction: "up" | "down", handshakeMs: number) => {
    const waiting: Buffer[] = [];
    let window = 0;
    let delivered = Promise.resolve();
    const widen = (packets: number) => {
      window += packets;
      for (const packet of waiting.splice(0, window)) {
        window--;
        busyUntil[direction] =
          Math.max(busyUntil[direction], performance.now()) + (8000 * packet.length) / bitsPerSecond;
        const arrival = sleep(busyUntil[direction] + roundTripMs / 2 - performance.now());
        delivered = Promise.all([delivered, arrival]).then(() => {
          to.write(packet);
          setTimeout(widen, roundTripMs / 2, 2);
        });
      }
    };
    setTimeout(widen, handshakeMs, INITIAL_WINDOW_PACKETS);
    from.on("data", (bytes) => {
      for (let at = 0; at < bytes.length; at += PACKET_BYTES) waiting.push(bytes.subarray(at, at + PACKET_BYTES));
      widen(0);
    });
    // The server keeps its connections open, so a close comes from a page that is done.
    from.on("error", () => to.destroy()).on("close", () => to.destroy());
    from.unref();
  };

  const proxy = createServer({ noDelay: true }, (client) => {
    const server = connect({ host: "127.0.0.1", port: serverPort, noDelay: true });
    relay(client, server, "up", roundTripMs);
    relay(server, client, "down", 0);
  });
  await once(proxy.listen(0, "127.0.0.1").unref(), "listening");
  return (proxy.address() as AddressInfo).port;
}
