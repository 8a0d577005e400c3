// The editor's requests to the server.
import { useEffect, useRef, useState } from "preact/hooks";
import { MapAnswer, MapRequest, MapSource } from "../generated/snakepit/v1/maps";
import type { Fields } from "../protocol/messages";
import type { Session } from "../session/session";
import type { Grid } from "./grid";

/** A request costs the connection's rate limit by its size, so large maps are checked less often. */
const CHECK_PERIOD_MS = 150;
const CELLS_CHECKED_IN_A_MS = 150;

export type Ask = NonNullable<Fields<typeof MapRequest>["ask"]>;

export const bytesOf = (text: string) => new TextEncoder().encode(text);

/** It fails with a Refusal. */
export async function askAboutMaps(session: Session, ask: Ask): Promise<MapAnswer & { source: MapSource }> {
  const reply = await session.query({ $case: "maps", value: MapRequest.encode(MapRequest.create({ ask })).finish() });
  const answer = MapAnswer.decode(reply.$case === "maps" ? reply.value : new Uint8Array());
  return { ...answer, source: answer.source ?? MapSource.create() };
}

export interface Checked {
  /** While a check is on its way, this is the last one of a grid of the same size. */
  review?: MapSource;
  refusal?: string;
  current: boolean;
}

/** What the server's reader makes of the grid. One check is on its way at a time. */
export function useCheck(session: Session, grid: Grid): Checked {
  const [checked, setChecked] = useState<{ grid: Grid; review?: MapSource; refusal?: string }>();
  const state = useRef({ dueAt: 0, waitingFor: undefined as Session | undefined }).current;
  useEffect(() => {
    if (checked?.grid === grid || state.waitingFor === session) return undefined;
    const settle = (outcome: { review?: MapSource; refusal?: string }) => {
      if (state.waitingFor !== session) return;
      state.waitingFor = undefined;
      setChecked({ grid, ...outcome });
    };
    const timer = setTimeout(() => {
      state.waitingFor = session;
      state.dueAt = performance.now() + CHECK_PERIOD_MS + grid.codes.length / CELLS_CHECKED_IN_A_MS;
      askAboutMaps(session, { $case: "check", value: bytesOf(grid.toText()) }).then(
        ({ source }) => settle({ review: source }),
        (error: Error) => settle({ refusal: error.message }),
      );
    }, state.dueAt - performance.now());
    return () => clearTimeout(timer);
  }, [session, grid, checked, state]);
  return checked?.grid.sameSize(grid) ? { ...checked, current: checked.grid === grid } : { current: false };
}
