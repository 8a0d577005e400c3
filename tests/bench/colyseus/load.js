// node load.js PORT PLAYERS SECONDS WARM_UP: the Colyseus room's players. They count patches without decoding them,
// and turn on one in four. It prints as `snakepit-bot load` does.
import { setTimeout as sleep } from "node:timers/promises";
import { Protocol } from "@colyseus/core";
import WebSocket from "ws";

const ROOM_SIZE = 8;
const ROOMS_AT_ONCE = 4;
const TURN = 0;
const FRAME_HEADER_BYTES = 2; // For a payload under 126 bytes.

const [port, players, seconds, warmUp] = process.argv.slice(2).map(Number);
const emptyTally = () => ({ snapshots: 0, bytes: 0, disconnects: 0 });
let tally = emptyTally();

async function reserveSeat(path) {
  const reply = await fetch(`http://127.0.0.1:${port}/matchmake/${path}`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: "{}",
  });
  if (!reply.ok) throw new Error(`${path}: ${await reply.text()}`);
  return reply.json();
}

function takeSeat({ processId, roomId, sessionId }) {
  const socket = new WebSocket(`ws://127.0.0.1:${port}/${processId}/${roomId}?sessionId=${sessionId}`);
  socket.on("close", () => tally.disconnects++);
  return new Promise((resolve, reject) => {
    socket.on("error", reject);
    socket.on("message", (message) => {
      if (message[0] === Protocol.JOIN_ROOM) socket.send(Uint8Array.of(Protocol.JOIN_ROOM));
      if (message[0] === Protocol.ROOM_STATE) resolve();
      if (message[0] !== Protocol.ROOM_STATE_PATCH) return;
      tally.snapshots++;
      tally.bytes += FRAME_HEADER_BYTES + message.length;
      if (Math.random() < 0.25) socket.send(Uint8Array.of(Protocol.ROOM_DATA, TURN, Math.random() * 4));
    });
  });
}

let unseated = players;
async function fillRooms() {
  while (unseated > 0) {
    const size = Math.min(unseated, ROOM_SIZE);
    unseated -= size;
    const first = await reserveSeat("create/snake");
    const rest = Array.from({ length: size - 1 }, () => reserveSeat(`joinById/${first.roomId}`).then(takeSeat));
    await Promise.all([takeSeat(first), ...rest]);
  }
}

await Promise.all(Array.from({ length: ROOMS_AT_ONCE }, fillRooms));
await sleep(warmUp * 1000);
tally = emptyTally();
console.error("All have joined.");
const start = performance.now();
await sleep(seconds * 1000);
const { snapshots, bytes, disconnects } = tally;
const measured = (performance.now() - start) / 1000;
console.log(JSON.stringify({ players, seconds: measured, snapshots, bytes_per_snapshot: bytes / snapshots, disconnects }));
process.exit(0);
