// The editor's challenges, played on a real server.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import {
  CHALLENGES,
  type Challenge,
  isWon,
  requestOf,
  SERIES_GAMES,
} from "../../../client/web/src/bots/editor/challenges";
import { STARTER } from "../../../client/web/src/bots/editor/starter";
import { query } from "../../../client/web/src/bots/protocol";
import { solution } from "../../support/web/bots";
import { Server } from "../../support/web/programs";
import { TcpClient } from "../../support/web/tcp_client";

const server = new Server();
const client = server.start().then(() => new TcpClient(server, "Ada"));
after(() => server.kill());

async function wins(script: string, challenge: Challenge): Promise<boolean> {
  const value = { ...requestOf(challenge), source: Buffer.from(script), games: SERIES_GAMES };
  const { games } = await query((await client).session, { $case: "run", value }, "run");
  assert.deepEqual(
    games.flatMap(({ error, warnings }) => [error ?? [], warnings].flat()),
    [],
  );
  return isWon(challenge, games);
}

for (const [index, challenge] of CHALLENGES.entries()) {
  test(`"${challenge.title}" is won with its code, and not by the starter or the code before`, async () => {
    const results = [];
    for (const script of [STARTER, solution(index), solution(index + 1)]) results.push(await wins(script, challenge));
    assert.deepEqual(results, [false, false, true]);
  });
}
