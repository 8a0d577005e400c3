// Snake as one would write it for Colyseus, less the collisions and the store: rooms of 8 on 30x20, a tick of
// 150 ms, and each body a synchronised array. It serves on a free loopback port until killed.
import { createServer } from "node:http";
import { Room, Server } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";

const WIDTH = 30;
const HEIGHT = 20;
const TICK_MS = 150;
const TURN = 0;
const STEPS = [[0, -1], [1, 0], [0, 1], [-1, 0]];

const Snake = schema({ cells: t.array("uint16"), score: t.uint16() }, "Snake"); // The head is last.
const State = schema({ tick: t.uint32(), food: t.uint16(), snakes: t.map(Snake) }, "State");

const anyCell = () => Math.floor(Math.random() * WIDTH * HEIGHT);

class SnakeRoom extends Room {
  maxClients = 8;
  headings = new Map();

  onCreate() {
    this.state = new State({ tick: 0, food: anyCell() });
    this.patchRate = null; // One patch for each tick, sent as soon as it is made.
    this.onMessage(TURN, (client, heading) => this.headings.set(client.sessionId, heading & 3));
    this.setTimestep(() => this.step(), TICK_MS);
  }

  onJoin(client) {
    const snake = new Snake({ score: 0 });
    const start = anyCell();
    snake.cells.push(start, start, start);
    this.state.snakes.set(client.sessionId, snake);
    this.headings.set(client.sessionId, 1);
  }

  onLeave(client) {
    this.state.snakes.delete(client.sessionId);
    this.headings.delete(client.sessionId);
  }

  step() {
    this.state.tick++;
    this.state.snakes.forEach((snake, id) => {
      const [dx, dy] = STEPS[this.headings.get(id)];
      const head = snake.cells[snake.cells.length - 1];
      const next = ((Math.floor(head / WIDTH) + dy + HEIGHT) % HEIGHT) * WIDTH + ((head + dx + WIDTH) % WIDTH);
      snake.cells.shift();
      snake.cells.push(next);
      if (next === this.state.food) {
        snake.score += 10;
        this.state.food = anyCell();
      }
    });
    this.broadcastPatch();
  }
}

const http = createServer();
const server = new Server({ transport: new WebSocketTransport({ server: http }), greet: false });
server.define("snake", SnakeRoom);
await server.listen(0, "127.0.0.1");
console.error(`listening on 127.0.0.1:${http.address().port}`);
