// The generated messages, and the functions that make, encode and decode them.
import type { MessageInitShape } from "@bufbuild/protobuf";
import type { ClientMessageSchema } from "../generated/snakepit/v1/wire_pb";

export { create, fromBinary, toBinary } from "@bufbuild/protobuf";
export * from "../generated/snakepit/v1/board_pb";
export * from "../generated/snakepit/v1/room_pb";
export * from "../generated/snakepit/v1/scores_pb";
export * from "../generated/snakepit/v1/wire_pb";

export type Request = NonNullable<MessageInitShape<typeof ClientMessageSchema>["body"]>;

export const PROTOCOL_VERSION = 1;
// As in common/protocol/capabilities.hpp.
export const CAPABILITIES = ["request-ids", "name-proof"];
