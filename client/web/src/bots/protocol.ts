// The messages of league.proto, which travel as bytes inside those of wire.proto.
import { LeagueReply, LeagueRequest } from "../generated/snakepit/v1/league";
import type { Fields } from "../protocol/messages";
import { Refusal, type Session } from "../session/session";

export * from "../generated/snakepit/v1/league";

export type Request = NonNullable<Fields<typeof LeagueRequest>["body"]>;
type Reply = NonNullable<LeagueReply["body"]>;
export type ReplyCase = Reply["$case"];
export type ReplyValue<Case extends ReplyCase> = Extract<Reply, { $case: Case }>["value"];

export const OPEN_LEAGUE = "open";
export const MAX_SCRIPT_BYTES = 64 * 1024;
export const MAX_SEATS = 8;
/** The weakest first. */
export const BUILT_IN_BOTS = ["wander", "easy", "greedy", "normal", "survivor", "hard"];

export const encodeRequest = (body: Request) => LeagueRequest.encode(LeagueRequest.create({ body })).finish();

/** It waits for a connection, and fails with a Refusal. */
export async function send(session: Session, request: Request): Promise<Reply | undefined> {
  const answer = await session.query({ $case: "league", value: encodeRequest(request) });
  return answer.$case === "league" ? LeagueReply.decode(answer.value).body : undefined;
}

/** As send(), for a request whose reply is needed. */
export async function query<Case extends ReplyCase>(
  session: Session,
  request: Request,
  expected: Case,
): Promise<ReplyValue<Case>> {
  const reply = await send(session, request);
  if (reply?.$case !== expected)
    throw new Refusal("The server gave an answer that this page does not know. Reload it.");
  return reply.value as ReplyValue<Case>;
}
