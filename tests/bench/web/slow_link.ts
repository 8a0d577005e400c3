// A TCP proxy with the delay and bandwidth of a mobile link. Chromium's own throttling leaves out the round trip
// that opens each connection.
import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";

const PACKET_BYTES = 1400;

/** Returns the proxy's port. */
export async function startSlowLink(serverPort: number, roundTripMs: number, bitsPerSecond: number): Promise<number> {
  // When each direction, which all connections share, is next free.
  const busyUntil = { up: 0, down: 0 };

  const relay = (from: Socket, to: Socket, direction: "up" | "down", opensAt: number) => {
    let delivered = Promise.resolve();
    const deliver = (at: number, action: () => void) => {
      const due = new Promise((resolve) => setTimeout(resolve, at - performance.now()));
      delivered = Promise.all([delivered, due]).then(action);
    };
    from.on("data", (bytes) => {
      for (let offset = 0; offset < bytes.length; offset += PACKET_BYTES) {
        const packet = bytes.subarray(offset, offset + PACKET_BYTES);
        const sendMs = (8000 * packet.length) / bitsPerSecond;
        busyUntil[direction] = Math.max(busyUntil[direction], performance.now()) + sendMs;
        deliver(Math.max(busyUntil[direction], opensAt + sendMs) + roundTripMs / 2, () => to.write(packet));
      }
    });
    from.on("error", () => to.destroy());
    from.on("close", () => deliver(0, () => to.end()));
    from.unref();
  };

  const proxy = createServer({ noDelay: true }, (client) => {
    const server = connect({ host: "127.0.0.1", port: serverPort, noDelay: true });
    relay(client, server, "up", performance.now() + roundTripMs);
    relay(server, client, "down", 0);
  });
  await once(proxy.listen(0, "127.0.0.1").unref(), "listening");
  return (proxy.address() as AddressInfo).port;
}
