import { useEffect, useState } from "preact/hooks";
import type { LiveGame } from "../app/live_game";
import type * as pb from "../protocol/messages";
import type { Session } from "../session/session";

const COUNTDOWN_REFRESH_MS = 200;

/** Runs what a form does, one at a time, and keeps the message of a failure. */
export function useAction() {
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState("");
  const run = (action: () => Promise<void>) => {
    if (busy) return;
    setBusy(true);
    setProblem("");
    action()
      .catch((error: Error) => setProblem(error.message))
      .finally(() => setBusy(false));
  };
  const submit = (action: () => Promise<void>) => (event: Event) => {
    event.preventDefault();
    run(action);
  };
  return { busy, problem, run, submit, clear: () => setProblem("") };
}

/** Asks the server, again whenever `request` changes, and every `periodMs` if that is given. */
export function useAnswer(session: Session, request: pb.Request, periodMs?: number) {
  const key = JSON.stringify(request);
  const [state, setState] = useState<{ key: string; answer?: pb.Answer; problem?: string }>();
  useEffect(() => {
    let wanted = true;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const settle = (reply: typeof state) => {
      if (!wanted) return;
      setState(reply);
      if (periodMs) timer = setTimeout(ask, periodMs);
    };
    const ask = () =>
      session.query(JSON.parse(key)).then(
        (answer) => settle({ key, answer }),
        (error: Error) => settle({ key, problem: error.message }),
      );
    ask();
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [session, key, periodMs]);
  return state?.key === key ? state : { answer: undefined, problem: undefined };
}

/** A room that counts down to play sends nothing meanwhile, so this keeps its screen up to date. */
export function useCountdown(game: LiveGame): void {
  const counting = game.view.room.untilUs > 0;
  useEffect(() => {
    if (!counting) return undefined;
    const timer = setInterval(game.onChange, COUNTDOWN_REFRESH_MS);
    return () => clearInterval(timer);
  }, [game, counting]);
}
