// The dialog that asks before an action, and the line that tells how it went.
import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";

export interface Question {
  title: string;
  /** The player, room or address that it is about. */
  subject?: string;
  text?: ComponentChildren;
  field?: { label: string; value: string; type?: "number" };
  /** The label of the button that goes ahead. Without one, the dialog only tells something. */
  verb?: string;
  danger?: boolean;
  /** Resolves to what to tell the operator. A failure is shown in the dialog. */
  run?: (value: string) => Promise<string>;
}

let setShown: (question?: Question) => void = () => {};
let setNotice: (text: string) => void = () => {};

export const ask = (question: Question) => setShown(question);

/** For an action that needs no question. */
export const tell = (outcome: Promise<string>) => outcome.then(setNotice, (error: Error) => setNotice(error.message));

function QuestionDialog({ question, onClose }: { question: Question; onClose: () => void }) {
  const { title, subject, text, field, verb, danger, run } = question;
  const dialog = useRef<HTMLDialogElement>(null);
  const [value, setValue] = useState(field?.value ?? "");
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState("");
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const submit = (event: Event) => {
    event.preventDefault();
    setBusy(true);
    run?.(value)
      .then((outcome) => {
        onClose();
        setNotice(outcome);
      })
      .catch((error: Error) => setProblem(error.message))
      .finally(() => setBusy(false));
  };
  return (
    <dialog ref={dialog} class="card" aria-labelledby="question" onClose={onClose}>
      <form onSubmit={submit}>
        <h2 id="question">
          {title} <bdi>{subject}</bdi>
        </h2>
        {text && <div>{text}</div>}
        {field && (
          <label>
            {field.label}
            <input
              type={field.type ?? "text"}
              value={value}
              onInput={(event) => setValue(event.currentTarget.value)}
              required
            />
          </label>
        )}
        <p class="problem" role="alert">
          {problem}
        </p>
        <div class="buttons">
          <button type="button" onClick={onClose}>
            {verb ? "Cancel" : "Close"}
          </button>
          {verb && (
            <button type="submit" class={danger ? "danger solid" : "solid"} disabled={busy}>
              {verb}
            </button>
          )}
        </div>
      </form>
    </dialog>
  );
}

export function Questions() {
  const [question, setQuestion] = useState<Question>();
  const [notice, showNotice] = useState("");
  setShown = setQuestion;
  setNotice = showNotice;
  useEffect(() => {
    if (!notice) return undefined;
    const timer = setTimeout(() => showNotice(""), 6000);
    return () => clearTimeout(timer);
  }, [notice]);
  const close = () => setQuestion((shown) => (shown === question ? undefined : shown));
  return (
    <>
      {question && <QuestionDialog key={`${question.title} ${question.subject}`} question={question} onClose={close} />}
      <div class="notice" role="status">
        {notice && <p>{notice}</p>}
      </div>
    </>
  );
}
