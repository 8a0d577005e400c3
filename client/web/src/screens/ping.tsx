// The round trip, and a warning while the network harms play.
import { useEffect, useState } from "preact/hooks";
import type { Session } from "../session/session";

// A missing snapshot causes no event, so a timer redraws this.
const REFRESH_MS = 250;

export function Ping({ session }: { session: Session }) {
  const [lag, setLag] = useState(session.lag);
  useEffect(() => {
    const timer = setInterval(() => setLag(session.lag), REFRESH_MS);
    return () => clearInterval(timer);
  }, [session]);
  return (
    <span class={lag ? "ping lag" : "ping"}>
      {lag && <b>{lag}</b>} ping {Math.round(session.clock.roundTrip)} ms
    </span>
  );
}
