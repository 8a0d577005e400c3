import { bytesToHex } from "@noble/hashes/utils";
import { useEffect, useMemo, useState } from "preact/hooks";
import { ErrorCode } from "../protocol/messages";
import type { Refusal, Session } from "../session/session";
import { encodeRequest, type League, query, type ReplyCase, type ReplyValue, type Request } from "./protocol";

const LEAGUE_PERIOD_MS = 1500;

export interface Asked<Value> {
  value?: Value;
  /** Of the latest try. A value from an earlier one stays. */
  problem?: string;
  /** The server has no such thing. It is not asked again, since wrong codes are limited. */
  missing?: boolean;
  /** Asks again now. */
  refresh(): void;
}

/** Calls `load`, again whenever `key` changes, and every `periodMs` while the page is in sight. */
function usePolled<Value>(
  session: Session,
  key: unknown,
  load: (last: Value | undefined) => Promise<Value>,
  periodMs?: number,
): Asked<Value> {
  const [refreshes, setRefreshes] = useState(0);
  const [, redraw] = useState({});
  // biome-ignore lint/correctness/useExhaustiveDependencies: what was loaded for another key is dropped.
  const state = useMemo<Omit<Asked<Value>, "refresh">>(() => ({}), [key]);
  // biome-ignore lint/correctness/useExhaustiveDependencies: `load` is new each time, and `state` stands for it.
  useEffect(() => {
    let wanted = true;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const poll = async (first = false) => {
      if (first || !document.hidden) {
        const next = await load(first ? undefined : state.value).then(
          (value) => ({ value, problem: undefined, missing: false }),
          ({ message, code }: Refusal) => ({ problem: message, missing: code !== ErrorCode.UNAVAILABLE }),
        );
        if (!wanted) return;
        Object.assign(state, next);
        redraw({});
      }
      if (periodMs && !state.missing) timer = setTimeout(poll, periodMs);
    };
    poll(true);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [session, state, periodMs, refreshes]);
  return { ...state, refresh: () => setRefreshes((before) => before + 1) };
}

export function useQuery<Case extends ReplyCase>(
  session: Session,
  request: Request,
  expected: Case,
  periodMs?: number,
): Asked<ReplyValue<Case>> {
  const bytes = bytesToHex(encodeRequest(request));
  // Another session may be another player's, who must not see this one's answer.
  const key = useMemo(() => [session, bytes], [session, bytes]);
  return usePolled(session, key, () => query(session, request, expected), periodMs);
}

/** A league, kept up to date. */
export function useLeague(session: Session, league: string): Asked<League> {
  const load = async (last: League | undefined) => {
    const next = await query(session, { $case: "getLeague", value: { league, revision: last?.revision } }, "league");
    return last && next.revision === last.revision && !next.settings ? last : next;
  };
  return usePolled(session, league, load, LEAGUE_PERIOD_MS);
}
