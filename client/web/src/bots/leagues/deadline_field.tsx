import { Row } from "../../widgets/controls";

/** As a datetime-local input writes it. */
export function localTime(unix: bigint): string {
  if (unix === 0n) return "";
  const date = new Date(1000 * Number(unix));
  return new Date(date.getTime() - 60_000 * date.getTimezoneOffset()).toISOString().slice(0, 16);
}

/** 0 for an empty field. It throws for a time that has passed, which would end the round at once. */
export function deadlineOf(text: string): bigint {
  if (text === "") return 0n;
  const ms = new Date(text).getTime();
  if (!(ms > Date.now())) throw new Error("That time has passed. Choose a later one.");
  return BigInt(Math.floor(ms / 1000));
}

export function DeadlineField({ value, onInput }: { value: string; onInput: (text: string) => void }) {
  return (
    <Row label="Deadline" help="Optional. Then every bot plays every other, and the table is final" stacked>
      <input
        type="datetime-local"
        max="9999-12-31T23:59"
        value={value}
        onInput={(event) => onInput(event.currentTarget.value)}
      />
    </Row>
  );
}
