// A Battlesnake server that takes any free cell. It prints its URL.
import { createServer } from "node:http";

const STEPS = { up: [0, 1], right: [1, 0], down: [0, -1], left: [-1, 0] };

function choose({ board, you }) {
  const taken = board.snakes.flatMap((snake) => snake.body);
  const free = ([dx, dy]) => {
    const [x, y] = [you.head.x + dx, you.head.y + dy];
    const inside = x >= 0 && y >= 0 && x < board.width && y < board.height;
    return inside && !taken.some((cell) => cell.x === x && cell.y === y);
  };
  return Object.keys(STEPS).find((move) => free(STEPS[move])) ?? "up";
}

const server = createServer((request, response) => {
  let body = "";
  request.on("data", (chunk) => {
    body += chunk;
  });
  request.on("end", () => {
    const reply = request.url === "/move" ? { move: choose(JSON.parse(body)) } : { apiversion: "1" };
    response.setHeader("Content-Type", "application/json");
    response.end(JSON.stringify(reply));
  });
});
server.listen(0, "127.0.0.1", () => console.log(`http://127.0.0.1:${server.address().port}`));
