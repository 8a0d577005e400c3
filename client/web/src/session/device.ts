// The token in the cookie that the server sets. Safari erases a page's storage after a week unused, but keeps that.
export interface Device {
  token: string;
  /** The browser had the cookie already. */
  returning: boolean;
}

declare global {
  /** Asked for by early.ts. */
  var earlyDevice: Promise<Device | undefined> | undefined;
}

// The server closes a WebSocket that has not said hello in 5 s.
const PATIENCE_MS = 4000;

/** Also renews the cookie. Play goes on without it, so a failure gives nothing. */
export function fetchDevice(root: URL): Promise<Device | undefined> {
  const request = new AbortController();
  setTimeout(() => request.abort(), PATIENCE_MS);
  return fetch(new URL("device", root), { headers: { "Snakepit-Scheme": root.protocol }, signal: request.signal })
    .then((reply) => reply.json())
    .catch(() => undefined);
}
