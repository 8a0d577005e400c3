// The Session and its Connection, against a scripted server on a fake WebSocket.
import assert from "node:assert/strict";
import { test } from "node:test";
import { FrameReader, frame } from "../../../client/web/src/protocol/framing";
import * as pb from "../../../client/web/src/protocol/messages";
import { Connection } from "../../../client/web/src/session/connection";
import { Session } from "../../../client/web/src/session/session";

type Answer = pb.Fields<typeof pb.ServerMessage>;

let sockets: FakeSocket[] = [];
let timer: (() => void) | undefined;
let now = 0;

class FakeSocket {
  static readonly OPEN = 1;
  onopen?: () => void;
  onmessage?: (event: { data: ArrayBufferLike }) => void;
  onclose?: () => void;
  closed = false;
  readonly requests: pb.ClientMessage[] = [];

  constructor(readonly url: string) {
    sockets.push(this);
  }

  send(bytes: Uint8Array): void {
    this.requests.push(...new FrameReader().feed(bytes).map((each) => pb.ClientMessage.decode(each)));
  }

  close(): void {
    this.closed = true;
  }

  /** Delivers a byte at a time, since a WebSocket message may end anywhere in a frame. */
  answer(message: Answer): void {
    for (const byte of frame(pb.ServerMessage.encode(pb.ServerMessage.create(message)).finish())) {
      this.onmessage?.({ data: Uint8Array.of(byte).buffer });
    }
  }

  last(kind: pb.Request["$case"]): pb.ClientMessage {
    const request = this.requests.filter(({ body }) => body?.$case === kind).at(-1);
    assert.ok(request, `No ${kind} was sent.`);
    return request;
  }

  count(kind: pb.Request["$case"]): number {
    return this.requests.filter(({ body }) => body?.$case === kind).length;
  }

  refuseJoin(value: pb.Fields<typeof pb.Error>): void {
    this.answer({
      body: { $case: "error", value: { outside: true, ...value } },
      requestId: this.last("join").requestId,
    });
  }

  get join(): pb.Join {
    return this.last("join").body?.value as pb.Join;
  }

  seat(room: string, quick = false): void {
    const value = { room, seat: 2, token: Uint8Array.of(7), inviteKey: "key", quick };
    this.answer({ body: { $case: "joined", value }, requestId: this.last("join").requestId });
  }
}

/** Runs the body with fakes for WebSocket and for the Connection's one timer. */
function sessionTest(name: string, body: (session: Session) => void | Promise<void>): void {
  test(name, async () => {
    const real = { setTimeout, clearTimeout, fetch };
    Object.assign(globalThis, {
      WebSocket: FakeSocket,
      setTimeout: (action: () => void) => (timer = action),
      clearTimeout: () => (timer = undefined),
    });
    sockets = [];
    now = 0;
    const session = new Session({ name: "Ada", secret: "a secret for tests" }, "", () => now);
    new Connection(new URL("https://example.org/snake/"), session);
    try {
      await body(session);
    } finally {
      Object.assign(globalThis, real);
    }
  });
}

/** Lets the Connection dial, if it has yet to, and welcomes it. */
function accept(): FakeSocket {
  if (sockets.at(-1)?.closed) timer?.();
  const socket = sockets.at(-1);
  assert.ok(socket && !socket.closed, "It did not dial.");
  socket.onopen?.();
  socket.answer({ body: { $case: "welcome", value: { name: "Ada", player: 7n } } });
  return socket;
}

sessionTest("a quick match is rejoined by name and token, as a quick match", (session) => {
  session.join(pb.Join.create());
  const first = accept();
  first.seat("classic-1", true);
  first.onclose?.();
  const second = accept();
  const { room, token, quick, inviteKey } = second.join;
  assert.deepEqual([room, [...token], quick, inviteKey], ["classic-1", [7], true, "key"]);
  assert.equal(session.link, "reconnecting");
  second.seat("classic-1");
  assert.deepEqual([session.link, session.seat], ["online", 2]);
});

sessionTest("a room that had to exist is rejoined even if it is lost, with the latest key", (session) => {
  session.join(pb.Join.create({ room: "den", existingOnly: true }));
  const first = accept();
  assert.ok(first.join.existingOnly);
  first.seat("den");
  first.answer({ body: { $case: "room", value: { name: "den" } } });
  first.answer({ body: { $case: "invite", value: { key: "new key" } } });
  first.onclose?.();
  const { existingOnly, inviteKey } = accept().join;
  assert.deepEqual([existingOnly, inviteKey], [false, "new key"]);
});

sessionTest("a room that lasts is not made again by a rejoin", (session) => {
  session.join(pb.Join.create({ room: "den" }));
  const first = accept();
  first.seat("den");
  first.answer({ body: { $case: "room", value: { name: "den", lasts: true } } });
  first.onclose?.();
  assert.ok(accept().join.existingOnly);
});

sessionTest("a seat is taken over once, and not again at each rejoin", (session) => {
  session.join(pb.Join.create({ room: "den", takeOver: true }));
  const first = accept();
  first.seat("den");
  first.onclose?.();
  assert.deepEqual([first.join.takeOver, accept().join.takeOver], [true, false]);
});

sessionTest("a name that could be a code is tried as the code, and then as the name", (session) => {
  const socket = accept();
  session.join(pb.Join.create({ room: "spartans", code: "spartans" }));
  socket.refuseJoin({ code: pb.ErrorCode.WRONG_CODE });
  assert.deepEqual([socket.count("join"), socket.join.room, socket.join.code], [2, "spartans", ""]);
});

sessionTest("a rejoin goes on while the server's store is away", (session) => {
  session.join(pb.Join.create({ room: "den" }));
  accept().seat("den");
  sockets[0]?.onclose?.();
  accept().refuseJoin({ code: pb.ErrorCode.UNAVAILABLE, storeAway: true });
  assert.deepEqual([accept().join.room, sockets.length], ["den", 3]);
});

sessionTest("the refusal of an attempt goes to that attempt alone", (session) => {
  const socket = accept();
  const refusals: string[] = [];
  session.onEvent = ({ kind }) => refusals.push(kind);
  session.attempt({ $case: "look", value: {} }, () => refusals.push("look"));
  session.attempt({ $case: "say", value: {} }, () => refusals.push("say"));
  socket.answer({ body: { $case: "error", value: {} }, requestId: socket.last("look").requestId });
  assert.deepEqual(refusals, ["look"]);
});

sessionTest("a reconnection signs in by id, under a name that was changed elsewhere", () => {
  const first = accept();
  first.answer({ body: { $case: "identity", value: { player: 7n, name: "Grace" } } });
  first.answer({ body: { $case: "identity", value: { player: 8n, name: "Another player" } } });
  first.onclose?.();
  const hello = accept().last("hello").body?.value as pb.Hello;
  assert.deepEqual([hello.name, hello.player], ["Grace", 7n]);
});

sessionTest("a proof names the host that was dialled", () => {
  const socket = accept();
  socket.answer({ body: { $case: "challenge", value: { nonce: new Uint8Array(32) } } });
  const proof = socket.last("proof").body?.value as pb.Proof;
  assert.equal(proof.host, "example.org");
});

function heartbeatsAt(session: Session, tickMs: number, times: number[]): number[] {
  const socket = accept();
  session.join(pb.Join.create());
  socket.seat("den");
  socket.answer({ body: { $case: "schedule", value: { tickMs } } });
  session.keepAlive = () => {};
  return times.filter((time) => {
    const before = socket.count("heartbeat");
    now = time;
    socket.answer({ body: { $case: "delta", value: {} } });
    return socket.count("heartbeat") > before;
  });
}

sessionTest("a snapshot is answered unless something was sent in the last 250 ms", (session) => {
  assert.deepEqual(heartbeatsAt(session, 150, [150, 300, 450, 600]), [300, 600]);
});

sessionTest("with slow ticks, every snapshot is answered", (session) => {
  assert.deepEqual(heartbeatsAt(session, 1000, [100, 1100]), [100, 1100]);
});

sessionTest("the server's keep-alive is answered though no timer runs", () => {
  const socket = accept();
  const before = socket.count("ping");
  now = 6000;
  socket.answer({ body: { $case: "stall", value: {} } });
  assert.equal(socket.count("ping"), before + 1);
});

sessionTest("after two failed dials, no WebSocket is opened until the server answers over HTTP", async () => {
  const statuses = [undefined, 502, 200];
  Object.assign(globalThis, {
    fetch: async () => ({ status: statuses.shift() ?? assert.fail("The connection is refused.") }),
  });
  accept();
  const dialled: number[] = [];
  for (let tries = 0; tries < 5; tries++) {
    sockets.at(-1)?.onclose?.();
    timer?.();
    await new Promise(setImmediate);
    dialled.push(sockets.length);
  }
  assert.deepEqual(dialled, [2, 3, 3, 3, 4]);
});

sessionTest("a Redirect goes through the same address, and a lost node is not dialled again", (session) => {
  session.join(pb.Join.create({ room: "den" }));
  accept().answer({ body: { $case: "redirect", value: { address: "[::1]:7777" } } });
  const relayed = accept();
  assert.equal(relayed.url, "wss://example.org/snake/ws?node=%5B%3A%3A1%5D%3A7777");
  assert.equal(relayed.join.redirects, 1);
  relayed.seat("den");
  relayed.answer({ body: { $case: "stall", value: { stalled: true } } });
  assert.ok(session.stalled);

  for (let beats = 0; beats < 7; beats++) {
    assert.ok(!relayed.closed);
    timer?.();
  }
  const next = accept();
  assert.deepEqual([next.url, next.join.redirects, session.stalled], ["wss://example.org/snake/ws", 0, false]);
});

sessionTest("leaving a room while rejoining it puts the link back online", (session) => {
  session.join(pb.Join.create({ room: "den" }));
  const first = accept();
  first.seat("den");
  first.onclose?.();
  accept();
  session.leave();
  assert.equal(session.link, "online");
});

sessionTest("the Redirect of an abandoned Join is not followed", (session) => {
  const socket = accept();
  session.join(pb.Join.create({ room: "den" }));
  const { requestId } = socket.last("join");
  session.join(pb.Join.create({ room: "nest" }));
  socket.answer({ body: { $case: "redirect", value: { address: "a:1" } }, requestId });
  assert.ok(!socket.closed);
});

sessionTest("endless Redirects end the session", (session) => {
  session.join(pb.Join.create({ room: "den" }));
  for (let hops = 0; hops < 9; hops++) accept().answer({ body: { $case: "redirect", value: { address: "a:1" } } });
  assert.equal(session.link, "ended");
});

sessionTest("the answer to an abandoned Join is ignored", (session) => {
  const socket = accept();
  session.join(pb.Join.create({ room: "old" }));
  const { requestId } = socket.last("join");
  session.join(pb.Join.create({ room: "new" }));
  socket.answer({ body: { $case: "joined", value: { room: "old" } }, requestId });
  socket.answer({ body: { $case: "error", value: { outside: true } }, requestId });
  assert.deepEqual([session.inRoom, session.roomRequest?.room], [false, "new"]);
});

sessionTest("a kick from the last room does not end the next Join", (session) => {
  const socket = accept();
  session.join(pb.Join.create({ room: "den" }));
  socket.seat("den");
  session.join(pb.Join.create({ room: "nest" }));
  socket.answer({ body: { $case: "error", value: { code: pb.ErrorCode.KICKED, outside: true } } });
  socket.seat("nest");
  assert.ok(session.inRoom);
});

sessionTest("a query outlives its connection, and a refusal reaches the one that it refuses", async (session) => {
  const first = accept();
  const rooms = session.query({ $case: "listRooms", value: {} });
  const replay = session.query({ $case: "getReplay", value: { id: 1n } });
  first.answer({ body: { $case: "error", value: { code: pb.ErrorCode.SHUTTING_DOWN, closing: true } } });
  const second = accept();
  second.answer({
    body: { $case: "error", value: { message: "Gone." } },
    requestId: second.last("getReplay").requestId,
  });
  second.answer({ body: { $case: "rooms", value: {} }, requestId: second.last("listRooms").requestId });
  await assert.rejects(replay, /Gone/);
  assert.equal((await rooms).$case, "rooms");
});

sessionTest("a ban is final", (session) => {
  accept().answer({ body: { $case: "error", value: { code: pb.ErrorCode.BANNED, message: "No.", closing: true } } });
  timer?.();
  assert.deepEqual([session.link, session.problem?.message, sockets.length], ["ended", "No.", 1]);
});

sessionTest("a frame over the limit is final", (session) => {
  accept().onmessage?.({ data: Uint8Array.of(0x81, 0x80, 0x40).buffer });
  assert.equal(session.link, "ended");
});
