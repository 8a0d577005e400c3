// The line under the map: what is wrong with it, or what to do next.
import { Icon } from "../widgets/icon";
import type { Checked } from "./requests";
import { type Brush, missingEnds, unusedLetters } from "./tools";
import type { Workspace } from "./workspace";

const HINTS: Partial<Record<Brush, string>> = {
  start: "Drag a start to aim it, or tap it to turn it.",
  twoWay: "Place both ends. A snake passes either way.",
  oneWay: "Place the way in, then the exit.",
  random: "A snake that enters comes out anywhere.",
};

export const asSentence = (cause: string) => `${cause.charAt(0).toUpperCase()}${cause.slice(1)}.`;

function countBits(bytes: Uint8Array): number {
  let count = 0;
  for (const byte of bytes) for (let rest = byte; rest > 0; rest &= rest - 1) count++;
  return count;
}

/** What the warp tool in hand needs, which comes before the problem that a half-made warp is. */
function nextStep({ tool: { brush }, drawing: { grid } }: Workspace): string | undefined {
  if (brush !== "twoWay" && brush !== "oneWay") return undefined;
  const [end] = missingEnds(grid, brush);
  if (end) return `Now place the ${end >= "a" ? "exit" : "other end"} of warp ${end.toUpperCase()}.`;
  return unusedLetters(grid).length === 0 ? "All 25 letters are in use. Erase a warp to make another." : undefined;
}

interface StatusProps {
  workspace: Workspace;
  checked: Checked;
  online: boolean;
  /** Which problem to tell of. It may be past the last. */
  problemIndex: number;
  onShowProblem: () => void;
}

function lineOf({ workspace, checked: { review, refusal }, online, problemIndex }: StatusProps): [string, string] {
  const step = nextStep(workspace);
  if (workspace.unsaved) return ["bad", "This browser cannot keep the draft. Save it as a file."];
  if (step) return ["hint", step];
  if (!online) return ["hint", "Connecting to the server, which checks the map..."];
  if (!review) return refusal ? ["bad", refusal] : ["hint", "Checking..."];
  const { problems } = review;
  const problem = problems[problemIndex % problems.length];
  if (problem)
    return ["bad", `${problems.length > 1 ? `${problems.length} problems. ` : ""}${asSentence(problem.cause)}`];
  const cutOff = countBits(review.unreachable);
  if (cutOff > 0)
    return ["doubtful", `No snake can reach the ${cutOff > 1 ? `${cutOff} yellow cells` : "yellow cell"}.`];
  const firstStep = workspace.tool.brush === "wall" && !workspace.drawing.canUndo ? "Drag to draw walls." : "";
  const hint =
    HINTS[workspace.tool.brush] ?? (review.wraps ? "Gaps in the border lead to the opposite edge." : firstStep);
  return ["good", `Ready to play. ${hint}`];
}

export function Status(props: StatusProps) {
  const [kind, text] = lineOf(props);
  return (
    <div class={`map-status ${kind}`} aria-busy={!props.checked.current}>
      {kind === "good" && <Icon name="check" />}
      <p role="status">{text}</p>
      {kind === "bad" && Boolean(props.checked.review?.problems.length) && (
        <button type="button" class="button quiet" onClick={props.onShowProblem}>
          Show me
        </button>
      )}
    </div>
  );
}
