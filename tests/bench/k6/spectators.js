// WebSocket spectators that only count their messages: the least that k6 can do in the load tester's place.
import { WebSocket } from "k6/experimental/websockets";

export const options = { scenarios: { watch: { executor: "per-vu-iterations", vus: 1, maxDuration: "10m" } } };

// Every length here is under 128, so it takes one byte.
const sized = (bytes) => [bytes.length, ...bytes];
const text = (letters) => sized([...letters].map((letter) => letter.charCodeAt(0)));
const HELLO = sized([0x22, ...sized([0x08, 1])]);
const PING = new Uint8Array(sized([0x12, 0])).buffer;
const HOUSE_BOTS = [0x0a, ...text("classic"), 0x58, 8];
const watch = (room) => sized([0x32, ...sized([0x0a, ...text(room), 0x12, ...sized(HOUSE_BOTS), 0x18, 1])]);

export default function () {
  const count = Number(__ENV.SPECTATORS);
  let watching = 0;
  const open = (number) => {
    const socket = new WebSocket(`ws://127.0.0.1:${__ENV.PORT}/ws`);
    socket.binaryType = "arraybuffer";
    let messages = 0;
    socket.onmessage = () => {
      if (++messages === 10 && ++watching === count) console.log("All have joined");
    };
    socket.onopen = () => {
      socket.send(new Uint8Array([...HELLO, ...watch(`room ${number % Number(__ENV.ROOMS)}`)]).buffer);
      setInterval(() => socket.send(PING), 4000);
      if (number + 1 < count) open(number + 1);
    };
  };
  open(0);
}
