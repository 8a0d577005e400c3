// The panel beside the code: challenges, the reference and the stored versions.
import { useState } from "preact/hooks";
import { Button } from "../../widgets/controls";
import { Icon } from "../../widgets/icon";
import { query } from "../protocol";
import { dateAndTime, leagueTitle } from "../words";
import { CHALLENGES, type Challenge, SERIES_GAMES } from "./challenges";
import type { Parts } from "./parts";
import { REFERENCE } from "./reference";
import { STARTER } from "./starter";
import type { Workbench } from "./workbench";

const TABS = ["Challenges", "Reference", "Versions"] as const;

/** Text in which backquotes mark code. */
function Prose({ text }: { text: string }) {
  return <>{text.split("`").map((part, index) => (index % 2 === 1 ? <code key={part}>{part}</code> : part))}</>;
}

function Task({ bench, challenge }: { bench: Workbench; challenge: Challenge }) {
  const { goal, needed, hint, code } = challenge;
  return (
    <div class="task">
      <p class="goal">
        <Prose text={`${goal}, in ${needed === SERIES_GAMES ? "all" : `${needed} of`} ${SERIES_GAMES} games.`} />
      </p>
      <p>
        <Prose text={hint} />
      </p>
      <Button
        label="Check my bot"
        icon="check"
        busy={bench.isBusy("challenge")}
        onClick={() => bench.runChallenge(challenge)}
      />
      <details key={challenge.id}>
        <summary>Show me the code</summary>
        <p class="note">Add this where the starter says "Your ideas go here".</p>
        <pre>{code}</pre>
      </details>
    </div>
  );
}

function Challenges({ bench }: Parts) {
  const won = CHALLENGES.filter(({ id }) => bench.drafts.hasWon(id));
  const next = CHALLENGES.find((challenge) => !won.includes(challenge));
  // A choice lasts until the next win.
  const [choice, setChoice] = useState<{ challenge: Challenge; wins: number }>();
  const open = choice?.wins === won.length ? choice.challenge : next;
  return (
    <>
      <ol class="challenges">
        {CHALLENGES.map((challenge, index) => (
          <li key={challenge.id} class={won.includes(challenge) ? "won" : undefined}>
            <button
              type="button"
              aria-expanded={challenge === open}
              onClick={() => setChoice({ challenge, wins: won.length })}
            >
              <i>{won.includes(challenge) ? <Icon name="check" /> : index + 1}</i>
              {challenge.title}
              {won.includes(challenge) && <span class="unseen">(won)</span>}
            </button>
          </li>
        ))}
      </ol>
      {open ? (
        <Task bench={bench} challenge={open} />
      ) : (
        <p class="task goal">You have won every challenge. Now press Submit, and go for the top of the table.</p>
      )}
    </>
  );
}

function Reference() {
  return (
    <div class="reference">
      {REFERENCE.map((block) => {
        if (block.kind !== "table") {
          const Tag = block.kind === "heading" ? "h2" : "p";
          return (
            <Tag key={block.text}>
              <Prose text={block.text} />
            </Tag>
          );
        }
        const prefix = block.header.startsWith("`") ? block.header.slice(0, -1) : "`";
        return (
          <dl key={block.header}>
            {block.rows.map(([term, meaning]) => (
              <div key={term}>
                <dt>
                  <Prose text={term.replace(/`(?=\w)/g, prefix)} />
                </dt>
                <dd>
                  <Prose text={meaning} />
                </dd>
              </div>
            ))}
          </dl>
        );
      })}
    </div>
  );
}

// The same node each time, so that a replay's ticks do not draw it again.
const REFERENCE_NODE = <Reference />;

function Versions({ app, bench, list }: Parts) {
  const [doomed, setDoomed] = useState(0);
  const { versions = [], leagues = [] } = list.value ?? {};
  const open = (number: number) => bench.attempt("open", async () => bench.replaceDraft(await bench.sourceOf(number)));
  const remove = (number: number) =>
    bench.attempt("save", async () => {
      await query(app.session, { $case: "deleteVersion", value: number }, "done");
      bench.opponents = bench.opponents.filter(({ $case, value }) => $case !== "version" || value !== number);
      list.refresh();
    });
  const { replaced } = bench.drafts;
  return (
    <div class="versions">
      <p class="note">
        This browser keeps your draft as you type. Versions are on the server, so they follow you to another device.
      </p>
      <ol aria-label="Versions">
        {versions.map(({ number, savedUnix }) => {
          const playsIn = leagues.filter(({ ownVersion }) => ownVersion === number).map(leagueTitle);
          return (
            <li key={number}>
              <button type="button" onClick={() => open(number)}>
                <b>Version {number}</b>
                <small>{dateAndTime(savedUnix)}</small>
                {playsIn.length > 0 && <small class="plays">Plays in: {playsIn.join(", ")}</small>}
              </button>
              {playsIn.length === 0 &&
                (doomed === number ? (
                  <Button label="Delete it" look="danger" onClick={() => remove(number)} />
                ) : (
                  <Button label={`Delete version ${number}`} icon="bin" look="icon" onClick={() => setDoomed(number)} />
                ))}
            </li>
          );
        })}
      </ol>
      {versions.length === 0 && <p>None yet. Submit your bot, or save a version.</p>}
      {replaced && <Button label="Back to my last draft" icon="restart" onClick={() => bench.replaceDraft(replaced)} />}
      <Button label="Start from the starter" icon="plus" onClick={() => bench.replaceDraft(STARTER)} />
      <Button label="Use another device" icon="screen" onClick={() => app.navigation.open({ kind: "carry" })} />
    </div>
  );
}

export function Guide(parts: Parts) {
  const [tab, setTab] = useState<(typeof TABS)[number]>("Challenges");
  return (
    <section class="guide card" aria-label="Guide">
      <div class="bots-tabs">
        {TABS.map((name) => (
          <button key={name} type="button" aria-pressed={name === tab} onClick={() => setTab(name)}>
            {name}
          </button>
        ))}
      </div>
      {/* The keyboard must be able to scroll the reference, which has no controls. */}
      <section key={tab} class="guide-body" aria-label={tab} tabIndex={tab === "Reference" ? 0 : undefined}>
        {tab === "Challenges" ? (
          <Challenges {...parts} />
        ) : tab === "Versions" ? (
          <Versions {...parts} />
        ) : (
          REFERENCE_NODE
        )}
      </section>
    </section>
  );
}
