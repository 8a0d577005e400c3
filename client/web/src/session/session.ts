// A client's side of the protocol, with no socket or timer of its own. It outlives connections: on each new one
// it says hello, asks for its seat back and repeats the unanswered queries.
import { FrameReader, frame } from "../protocol/framing";
import * as pb from "../protocol/messages";
import { type AccountAction, NameKey } from "../protocol/name_proof";
import type { Heading } from "../view/board";
import { type Applied, apply } from "../view/snapshots";
import { onBoard, View } from "../view/view";
import { type Lag, LagMonitor } from "./lag_monitor";
import { PendingTurns } from "./pending_turns";
import { ServerClock } from "./server_clock";

const PING_PERIOD_MS = 1000;
const FIRST_PINGS_PERIOD_MS = 200;
const MAX_REDIRECTS = 8;
const HEARTBEAT_PERIOD_MS = 250;
// Most requests are answered only if they fail, so only the latest few are remembered.
const MAX_ATTEMPTS = 16;
// Closing errors after which another try may succeed. FLOOD is one here, because a page that wakes may send a burst.
const TRANSIENT = [pb.ErrorCode.SHUTTING_DOWN, pb.ErrorCode.TIMEOUT, pb.ErrorCode.UNAVAILABLE, pb.ErrorCode.FLOOD];
// Errors that only a member of a room gets unasked, so never a Join that has no answer yet.
const REMOVALS = [pb.ErrorCode.KICKED, pb.ErrorCode.SEAT_MOVED];

export interface Identity {
  /** Empty for a spectator. */
  name: string;
  secret: string;
  /** These three are as in Hello. */
  player?: bigint;
  madeUp?: boolean;
  device?: string;
}

/** What the server refused, or why the session cannot go on, in a sentence for the player. */
export class Refusal extends Error {
  constructor(
    message: string,
    readonly code = pb.ErrorCode.UNSPECIFIED,
  ) {
    super(message);
  }
}

export type SessionEvent =
  | { kind: "link" }
  | { kind: "joined"; joined: pb.Joined }
  | { kind: "stream"; applied: Applied }
  | { kind: "said"; said: pb.Said }
  | { kind: "notice"; text: string }
  | { kind: "results"; results: pb.Results }
  /** A LeagueReply that answers no request. */
  | { kind: "league"; bytes: Uint8Array }
  /** The server has said who the player is, or that their name has changed. */
  | { kind: "identity" }
  | { kind: "permissions" }
  /** `roomRequest` or the room's code has changed. */
  | { kind: "roomRequest" }
  /** The Join failed, or the player was removed from the room. */
  | { kind: "outside"; refusal: Refusal; join: pb.Join }
  /** A request made with send() was refused. */
  | { kind: "refused"; refusal: Refusal };

interface PendingRequest {
  request: pb.Request;
  resolve(answer: pb.Answer): void;
  reject(refusal: Refusal): void;
}

export class Session {
  onEvent: (event: SessionEvent) => void = () => {};
  /** A reconnection lasts until the room is found again. */
  link: "connecting" | "online" | "reconnecting" | "ended" = "connecting";
  /** Why the last connection closed, if the server said. */
  problem: Refusal | undefined;
  /** The room stands still because the server cannot save. */
  stalled = false;
  welcome: pb.Welcome | undefined;
  clock = new ServerClock();
  /** The room that the player is in or on the way to. After Joined it has the room's name and the token. */
  roomRequest: pb.Join | undefined;
  inRoom = false;
  seat: number | undefined;
  /** The room's short code. */
  code = "";
  permissions = pb.Permissions.create();
  view = new View();
  readonly pending = new PendingTurns();

  private readonly lagMonitor = new LagMonitor();
  private transmit: ((bytes: Uint8Array) => void) | undefined;
  private readonly key: NameKey | undefined;
  private reader = new FrameReader();
  private requests = new Map<number, PendingRequest>();
  private readonly attempts = new Map<number, (refusal: Refusal) => void>();
  /** These four are of the present connection. */
  private host = "";
  private hello = pb.Hello.create();
  private nonce: Uint8Array = new Uint8Array();
  private welcomed = false;
  /** Why the Join's code was refused, while its room is tried by name. */
  private codeRefusal: Refusal | undefined;
  private lastSent = 0;
  private lastId = 0;
  private joinId = 0;
  private lastPing = 0;
  private redirect: string | undefined;

  constructor(
    public identity: Identity,
    private readonly password: string,
    private readonly now: () => number = () => performance.now(),
  ) {
    this.key = identity.name === "" ? undefined : new NameKey(identity.secret);
  }

  get lag(): Lag | undefined {
    return this.link === "online" && !this.stalled ? this.lagMonitor.lag(this.view, this.clock, this.now()) : undefined;
  }

  may(action: pb.Action): boolean {
    return this.inRoom && this.permissions.actions.includes(action);
  }

  /**
   * Leaves the present room, if any. It may be called before the link is up. A request with both a code and a name
   * tries the code first.
   */
  join(request: pb.Join): void {
    this.leave();
    this.roomRequest = request;
    this.codeRefusal = undefined;
    this.sendJoin();
  }

  leave(): void {
    if (this.roomRequest) this.send({ $case: "leave", value: {} });
    this.forgetRoom();
    // After a reconnection the link waits for Joined, which is no longer wanted.
    if (this.welcomed && this.link === "reconnecting") this.setLink("online");
  }

  /** Stops asking for the room without telling the server. If the connection then closes, the seat is kept. */
  forgetRoom(): void {
    this.roomRequest = this.seat = undefined;
    this.inRoom = false;
  }

  /** The server holds the turn until the tick `notBefore`; a late one is still played. */
  turn(heading: Heading, notBefore = 0): void {
    const snake = this.view.snake(this.seat);
    if (!snake || !onBoard(snake) || this.link !== "online") return;
    this.send({ $case: "turn", value: { direction: heading + 1, notBefore } });
    this.pending.add(heading, this.view, snake, this.now(), notBefore);
  }

  /** Dropped if there is no connection. */
  send(body: pb.Request, requestId = 0): void {
    const message = pb.ClientMessage.create({ body, requestId });
    this.lastSent = this.now();
    this.transmit?.(frame(pb.ClientMessage.encode(message).finish()));
  }

  /** As send(), but a refusal goes to `onRefused`. */
  attempt(body: pb.Request, onRefused: (refusal: Refusal) => void): void {
    this.attempts.set(++this.lastId, onRefused);
    for (const id of [...this.attempts.keys()].slice(0, -MAX_ATTEMPTS)) this.attempts.delete(id);
    if (this.transmit) this.send(body, this.lastId);
    else onRefused(new Refusal("There is no connection. Try again in a moment."));
  }

  /** For a request that has an answer. It fails with a Refusal. */
  query(request: pb.Request): Promise<pb.Answer> {
    return new Promise((resolve, reject) => {
      this.requests.set(++this.lastId, { request, resolve, reject });
      this.sendQuery(request, this.lastId);
    });
  }

  /** As query(). The session must have a name. */
  changeAccount(action: AccountAction): Promise<pb.Answer> {
    return this.query({ $case: "account", value: { action } });
  }

  /** `host` is the name or address that was dialled. */
  opened(transmit: (bytes: Uint8Array) => void, host: string): void {
    this.transmit = transmit;
    this.host = host;
    this.reader = new FrameReader();
    this.clock = new ServerClock();

    const { name, player, madeUp, device } = this.identity;
    this.hello = pb.Hello.create({
      version: pb.PROTOCOL_VERSION,
      name,
      player,
      madeUp,
      device: new TextEncoder().encode(device),
      kind: pb.PlayerKind.PERSON,
      password: new TextEncoder().encode(this.password),
      publicKey: this.key?.publicKey,
      heartbeats: true,
    });
    this.send({ $case: "hello", value: this.hello });
    this.sendJoin();
    this.sendQueries("others");
  }

  /** Returns false when the transport must close, and then call closed(). */
  received(bytes: Uint8Array): boolean {
    let messages: pb.ServerMessage[];
    try {
      messages = this.reader.feed(bytes).map((payload) => pb.ServerMessage.decode(payload));
    } catch {
      return this.end(new Refusal("What answers here is not a Snakepit server."));
    }
    const { transmit } = this;
    // A listener may close the connection, and what follows in these bytes is then out of date.
    return messages.every((message) => this.transmit !== transmit || this.handle(message));
  }

  /** Pings, if it is time to. */
  keepAlive(): void {
    const period = this.clock.settled ? PING_PERIOD_MS : FIRST_PINGS_PERIOD_MS;
    if (this.link !== "connecting" && this.now() - this.lastPing >= period) this.ping();
  }

  /** Returns the node to dial next, if a Redirect is why the connection closed. */
  closed(): string | undefined {
    const node = this.redirect;
    this.transmit = this.redirect = undefined;
    this.stalled = this.welcomed = false;
    this.pending.clear();
    if (node !== undefined) return node;
    if (this.roomRequest) this.roomRequest.redirects = 0;
    if (this.link === "online") this.setLink("reconnecting");
    return undefined;
  }

  private handle(message: pb.ServerMessage): boolean {
    const { body, requestId } = message;
    // An unknown body is skipped.
    if (!body) return true;
    if (body.$case === "error") return this.handleError(body.value, requestId);
    this.requests.get(requestId)?.resolve(body);
    this.requests.delete(requestId);
    switch (body.$case) {
      case "challenge":
        if (this.key) this.send({ $case: "proof", value: this.key.prove(body.value.nonce, this.hello, this.host) });
        this.nonce = body.value.nonce;
        break;
      case "welcome":
        this.welcome = body.value;
        this.welcomed = true;
        // A ping sent sooner would wait behind the proof, and spoil the first estimate of the clock.
        this.ping();
        this.sendQueries("account");
        if (this.key) this.setIdentity(body.value);
        if (!this.inRoom) this.setLink("online");
        break;
      case "identity":
        // A redeemed code is answered with another player.
        if (body.value.player === this.identity.player) this.setIdentity(body.value);
        break;
      case "permissions":
        this.permissions = body.value;
        this.onEvent({ kind: "permissions" });
        break;
      case "pong":
        this.clock.add(Number(body.value.echo) / 1000, body.value.serverUs, this.now());
        break;
      case "joined":
        if (this.roomRequest && !this.isSuperseded(requestId)) this.handleJoined(this.roomRequest, body.value);
        break;
      case "redirect":
        return !this.roomRequest || this.isSuperseded(requestId) || this.handleRedirect(this.roomRequest, body.value);
      case "stall":
        this.stalled = body.value.stalled;
        this.onEvent({ kind: "link" });
        break;
      case "notice":
        this.onEvent({ kind: "notice", text: body.value.text });
        break;
      case "said":
        if (this.inRoom) this.onEvent({ kind: "said", said: body.value });
        break;
      case "results":
        if (this.inRoom) this.onEvent({ kind: "results", results: body.value });
        break;
      case "league":
        if (requestId === 0) this.onEvent({ kind: "league", bytes: body.value });
        break;
      case "invite":
        if (this.inRoom && this.roomRequest) this.handleInvite(this.roomRequest, body.value);
        break;
      default:
        if (this.inRoom) this.handleStream(message);
    }
    return true;
  }

  /** True for a reply to a superseded Join. */
  private isSuperseded(requestId: number): boolean {
    return requestId !== 0 && requestId !== this.joinId;
  }

  private handleError(error: pb.Error, requestId: number): boolean {
    const refusal = new Refusal(error.message, error.code);
    const pending = this.requests.get(requestId);
    const fromLastRoom = requestId === 0 && !this.inRoom && REMOVALS.includes(error.code);
    // While its store is failing, the server keeps the room for those who were in it.
    const rejoinLater = error.storeAway && error.outside && (this.inRoom || Boolean(this.roomRequest?.token.length));
    if (error.closing || rejoinLater) {
      if (!rejoinLater && !TRANSIENT.includes(error.code)) return this.end(refusal);
      this.problem = refusal;
      this.onEvent({ kind: "link" });
      return false;
    }
    if (pending) {
      this.requests.delete(requestId);
      pending.reject(refusal);
    } else if (!error.outside) {
      const onRefused = this.attempts.get(requestId);
      if (onRefused) onRefused(refusal);
      else this.onEvent({ kind: "refused", refusal });
    } else if (this.roomRequest && !this.isSuperseded(requestId) && !fromLastRoom) {
      this.handleOutside(this.roomRequest, refusal);
    }
    return true;
  }

  private handleOutside(join: pb.Join, refusal: Refusal): void {
    // UNAVAILABLE is the answer to too many wrong codes.
    if (join.code && join.room && [pb.ErrorCode.WRONG_CODE, pb.ErrorCode.UNAVAILABLE].includes(refusal.code)) {
      join.code = "";
      this.codeRefusal = refusal;
      this.sendJoin();
      return;
    }
    const neitherFound = !this.inRoom && refusal.code === pb.ErrorCode.NO_SUCH_ROOM && this.codeRefusal;
    this.forgetRoom();
    this.onEvent({ kind: "outside", refusal: neitherFound || refusal, join });
    this.setLink("online");
  }

  private handleJoined(roomRequest: pb.Join, joined: pb.Joined): void {
    if (!this.inRoom) {
      this.view = new View();
      this.permissions = pb.Permissions.create();
    }
    this.view.synced = false;
    this.inRoom = true;
    this.seat = joined.seat;
    this.code = joined.code;
    roomRequest.code = "";
    // Two tabs would take the seat from each other for ever.
    roomRequest.takeOver = false;
    roomRequest.quick = joined.quick;
    roomRequest.room = joined.room;
    roomRequest.token = joined.token;
    roomRequest.inviteKey = joined.inviteKey;
    roomRequest.redirects = 0;
    this.onEvent({ kind: "joined", joined });
    this.setLink("online");
  }

  private handleInvite(roomRequest: pb.Join, { key, code }: pb.Invite): void {
    this.code = code;
    roomRequest.inviteKey = key;
    if (key === "") roomRequest.password = new Uint8Array();
    this.onEvent({ kind: "roomRequest" });
  }

  private handleRedirect(roomRequest: pb.Join, { address }: pb.Redirect): boolean {
    if (++roomRequest.redirects > MAX_REDIRECTS) {
      return this.end(
        new Refusal("The server's nodes keep sending you on to each other. Try again, or tell its host."),
      );
    }
    this.redirect = address;
    return false;
  }

  private handleStream(message: pb.ServerMessage): void {
    const applied = apply(this.view, message);
    if (applied === "desync") this.send({ $case: "resync", value: {} });
    if (applied === "keyframe") this.pending.clear();
    if (applied === "delta") {
      const late = this.pending.confirm(this.view, this.view.snake(this.seat), this.clock.roundTrip, this.now());
      this.lagMonitor.onDelta(this.view, this.clock, late, this.now());
    }
    if (message.body?.$case === "room") this.noteWhetherRoomLasts(message.body.value);
    if (message.body?.$case === "delta" || message.body?.$case === "keyframe") this.heartbeat();
    if (applied !== "nothing") this.onEvent({ kind: "stream", applied });
  }

  // A server that has lost a room makes it again for those who were in it. One that lasts is gone only if closed.
  private noteWhetherRoomLasts({ lasts }: pb.RoomState): void {
    if (!this.roomRequest || this.roomRequest.existingOnly === lasts) return;
    this.roomRequest.existingOnly = lasts;
    this.onEvent({ kind: "roomRequest" });
  }

  // With slow ticks, the next snapshot would be too late to make up for an answer that was left out.
  private heartbeat(): void {
    const due = Math.max(this.now() - this.lastSent, this.view.schedule.tickMs) >= HEARTBEAT_PERIOD_MS;
    if (due && this.seat !== undefined) this.send({ $case: "heartbeat", value: {} });
  }

  private setIdentity({ player, name }: pb.Identity): void {
    this.identity = { ...this.identity, player, name };
    this.onEvent({ kind: "identity" });
  }

  private sendQueries(which: "account" | "others"): void {
    for (const [id, { request }] of this.requests) {
      if ((request.$case === "account") === (which === "account")) this.sendQuery(request, id);
    }
  }

  // An Account is signed anew for each connection, once that has its nonce.
  private sendQuery(request: pb.Request, id: number): void {
    const action = request.$case === "account" && pb.Account.create(request.value).action;
    if (!action) this.send(request, id);
    else if (this.welcomed) this.send({ $case: "account", value: this.key?.sign(this.nonce, action) }, id);
  }

  private sendJoin(): void {
    this.joinId = ++this.lastId;
    if (this.roomRequest) this.send({ $case: "join", value: this.roomRequest }, this.joinId);
  }

  private ping(): void {
    this.lastPing = this.now();
    this.send({ $case: "ping", value: { echo: BigInt(Math.round(this.lastPing * 1000)) } });
  }

  private end(refusal: Refusal): false {
    this.problem = refusal;
    this.setLink("ended");
    return false;
  }

  private setLink(link: Session["link"]): void {
    if (link === "online") this.problem = undefined;
    this.link = link;
    this.onEvent({ kind: "link" });
  }
}
