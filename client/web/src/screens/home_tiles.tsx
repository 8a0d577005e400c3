// The title screen's ways in to the daily course, bots and maps.
import type { App } from "../app/app";
import { DAILY_PAGE } from "../app/links";
import { runsLeft } from "../app/narration";
import { Button } from "../widgets/controls";
import { useAnswer } from "../widgets/hooks";
import { Icon, type IconName } from "../widgets/icon";
import { ModePicture } from "../widgets/pictures";

const DAILY_PERIOD_MS = 60_000;

export function HomeTiles({ app, onDaily }: { app: App; onDaily: () => void }) {
  const { session, navigation } = app;
  const { answer } = useAnswer(
    session,
    { $case: "getLeaderboard", value: { mode: "daily", limit: 1 } },
    DAILY_PERIOD_MS,
  );
  const daily = answer?.$case === "leaderboard" ? answer.value.daily : undefined;
  const streak = daily?.streak ? ` · ${daily.streak}-day streak` : "";
  const status = daily && (daily.attemptsLeft > 0 || daily.unfinished ? runsLeft(daily) : "Practise") + streak;
  const section = (path: string, icon: IconName, title: string, line: string) => (
    <button
      type="button"
      class={`card tile ${icon}-tile`}
      aria-label={title}
      onClick={() => navigation.push({ kind: "section", path })}
    >
      <Icon name={icon} />
      <span>
        {title}
        <small>{line}</small>
      </span>
    </button>
  );
  return (
    <div class="tiles">
      <div class="card daily-tile">
        <button type="button" class="tile" aria-label="Daily course" aria-describedby="daily-status" onClick={onDaily}>
          <ModePicture name="daily" />
          <span>
            Daily course
            <small id="daily-status">{status ?? "The same for everyone"}</small>
          </span>
        </button>
        <Button label="Today's table" icon="trophy" look="icon" onClick={() => navigation.push(DAILY_PAGE)} />
      </div>
      {section("bots", "bot", "Bots", "Code a snake")}
      {section("maps", "map", "Maps", "Draw a maze")}
    </div>
  );
}
