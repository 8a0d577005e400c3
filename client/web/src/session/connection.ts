// Keeps a Session connected over WebSocket: it dials, notices silence, and dials again.
import { dial } from "./dial";
import type { Session } from "./session";

const BEAT_MS = 500;
// Silence is counted in beats, so a page that was itself frozen does not blame the server. In a cluster, a
// silent node has lost its rooms after 3 s.
const SILENT_BEATS_IN_ROOM = 7;
const SILENT_BEATS = 20;
const FIRST_REDIAL_MS = 100;
const MAX_REDIAL_MS = 2000;
const PROMPT_REDIRECTS = 3;
// Firefox delays each WebSocket more after one that failed, by up to a minute. So after this many, the server is
// polled over HTTP, and dialled only once it answers.
const MAX_BLIND_DIALS = 2;
const POLL_TIMEOUT_MS = 5000;

export class Connection {
  private socket: WebSocket | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private poll: AbortController | undefined;
  private silentBeats = 0;
  private failures = 0;

  constructor(
    private readonly root: URL,
    readonly session: Session,
  ) {
    this.open();
  }

  /** Dials at once, unless there is a connection or the session has ended. */
  open(node?: string): void {
    if (this.socket || this.session.link === "ended") return;
    this.stopPolling();
    const early = globalThis.earlySocket;
    const socket = dial(this.root, node);
    socket.binaryType = "arraybuffer";
    const opened = () => {
      this.silentBeats = 0;
      const host = this.root.hostname.replace(/^\[|\]$/g, "");
      this.session.opened((bytes) => socket.send(bytes as Uint8Array<ArrayBuffer>), host);
    };
    socket.onopen = opened;
    socket.onmessage = ({ data }: MessageEvent<ArrayBuffer>) => this.receive(data);
    socket.onclose = () => this.redial();
    this.socket = socket;
    this.silentBeats = 0;
    this.after(BEAT_MS, () => this.beat());
    if (socket.readyState !== WebSocket.OPEN) return;
    opened();
    // The owner of this connection is not ready for events until it has been made.
    for (const data of (socket === early && globalThis.earlyReceived) || [])
      queueMicrotask(() => this.socket === socket && this.receive(data));
  }

  /** Disconnects until open(). The server keeps the seat for a while. Returns what Session.closed() does. */
  close(): string | undefined {
    clearTimeout(this.timer);
    this.stopPolling();
    if (!this.socket) return undefined;
    this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
    this.socket.close();
    this.socket = undefined;
    return this.session.closed();
  }

  private receive(data: ArrayBuffer): void {
    this.silentBeats = 0;
    if (!this.session.received(new Uint8Array(data))) {
      this.redial();
      return;
    }
    const { link, inRoom, roomRequest } = this.session;
    if (link === "online" && (inRoom || !roomRequest)) this.failures = 0;
    // A hidden page's timers may run only once a minute, so it answers the server's keep-alives here.
    this.session.keepAlive();
  }

  private beat(): void {
    // After a few failures, the cause is more likely a slow link than a dead node.
    const limit = this.session.inRoom && this.failures < 3 ? SILENT_BEATS_IN_ROOM : SILENT_BEATS;
    if (++this.silentBeats >= limit) {
      this.redial();
      return;
    }
    this.session.keepAlive();
    this.after(BEAT_MS, () => this.beat());
  }

  private redial(): void {
    const node = this.close();
    if (node !== undefined) {
      // Nodes that keep passing a Join around get a moment to agree.
      this.after((this.session.roomRequest?.redirects ?? 0) > PROMPT_REDIRECTS ? BEAT_MS : 0, () => this.open(node));
      return;
    }
    // Jitter keeps a restarted server's clients from all dialling at once.
    const wait = Math.min(MAX_REDIAL_MS, FIRST_REDIAL_MS * 2 ** this.failures++);
    this.after(wait * (0.5 + Math.random() / 2), () =>
      this.failures > MAX_BLIND_DIALS ? this.pollServer() : this.open(),
    );
  }

  private async pollServer(): Promise<void> {
    if (this.session.link === "ended") return;
    const poll = new AbortController();
    this.poll = poll;
    this.after(POLL_TIMEOUT_MS, () => this.redial());
    const reply = await fetch(this.root, { method: "HEAD", cache: "no-store", signal: poll.signal }).catch(() => {});
    if (this.poll !== poll) return;
    this.poll = undefined;
    // A proxy answers 502 or 503 for a server that is down.
    if (reply && reply.status < 500) this.open();
    else this.redial();
  }

  private stopPolling(): void {
    this.poll?.abort();
    this.poll = undefined;
  }

  private after(delayMs: number, action: () => void): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(action, delayMs);
  }
}
