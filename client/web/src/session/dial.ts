declare global {
  /** Opened by early.ts, until the first Connection takes it. */
  var earlySocket: WebSocket | undefined;
  /** What has arrived on it meanwhile. */
  var earlyReceived: ArrayBuffer[] | undefined;
}

/** With a `node`, the server relays to that node of its cluster. */
export function dial(root: URL, node?: string): WebSocket {
  const early = globalThis.earlySocket;
  globalThis.earlySocket = undefined;
  if (early && early.readyState <= WebSocket.OPEN) return early;
  const url = new URL(node === undefined ? "ws" : `ws?node=${encodeURIComponent(node)}`, root);
  return new WebSocket(url.href.replace(/^http/, "ws"));
}
