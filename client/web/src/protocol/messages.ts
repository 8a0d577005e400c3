// The messages, with a codec that `prepare` generates from proto/.
import type { ClientMessage, ServerMessage } from "../generated/snakepit/v1/wire";

export * from "../generated/snakepit/v1/board";
export * from "../generated/snakepit/v1/room";
export * from "../generated/snakepit/v1/scores";
export * from "../generated/snakepit/v1/wire";

/** What a message's create() takes: any of its fields. */
export type Fields<Codec extends { fromPartial(fields: never): unknown }> = Parameters<Codec["fromPartial"]>[0];
export type Request = NonNullable<Fields<typeof ClientMessage>["body"]>;
export type Answer = NonNullable<ServerMessage["body"]>;

export const PROTOCOL_VERSION = 1;
