// The operator's page: signing in, and the frame around its parts.
import { type FunctionComponent, render } from "preact";
import { useState } from "preact/hooks";
import { announceRestart, gameRoot } from "./actions";
import { events, hasSession, type Overview, signIn, signOut, useLive } from "./api";
import { Questions } from "./ask";
import * as lists from "./lists";
import { OverviewPage, problemsOf } from "./overview";
import { Action } from "./table";

const LISTS: Record<string, FunctionComponent<lists.ListProps>> = {
  Players: lists.PlayerList,
  Rooms: lists.RoomList,
  Reports: lists.ReportList,
  Bans: lists.BanList,
  Replays: lists.ReplayList,
  Maps: lists.MapList,
  Bots: lists.BotList,
  Leagues: lists.LeagueList,
  Log: lists.ActionLog,
};

function SignIn({ refusal }: { refusal: string }) {
  const [token, setToken] = useState("");
  const [problem, setProblem] = useState("");
  const submit = (event: Event) => {
    event.preventDefault();
    signIn(token.trim()).catch((error: Error) => setProblem(error.message));
  };
  return (
    <form class="centred" onSubmit={submit}>
      <h1>Snakepit admin</h1>
      <p>Run this beside the server, and open the link that it prints:</p>
      <code>snakepit-server admin-link</code>
      <label>
        Or give the admin token
        <input type="password" value={token} onInput={(event) => setToken(event.currentTarget.value)} required />
      </label>
      <button type="submit" class="solid">
        Sign in
      </button>
      <p class="problem" role="alert">
        {problem || refusal}
      </p>
    </form>
  );
}

function Console() {
  const { data: overview, error } = useLive<Overview>("overview");
  const tab = Object.keys(LISTS).find((name) => `#${name.toLowerCase()}` === location.hash) ?? "Overview";
  const List = LISTS[tab];
  const problems = error ? [error] : overview ? problemsOf(overview) : [];
  return (
    <>
      <header>
        <h1>Snakepit admin</h1>
        <p class={problems.length > 0 ? "health bad" : "health"}>
          {(overview || error) && (problems.length > 0 ? "Needs attention" : "Healthy")}
        </p>
        <div class="buttons">
          <Action label="Announce restart" onClick={announceRestart} />
          <Action label="Sign out" onClick={() => signOut().catch(() => {})} />
        </div>
      </header>
      <nav>
        {["Overview", ...Object.keys(LISTS)].map((name) => (
          <a key={name} href={`#${name.toLowerCase()}`} aria-current={name === tab ? "page" : undefined}>
            {name}
            {name === "Reports" && overview && overview.reports > 0 && <span class="badge">{overview.reports}</span>}
          </a>
        ))}
      </nav>
      <main>
        {problems.map((problem) => (
          <p key={problem} class="alert" role="alert">
            {problem}
          </p>
        ))}
        {overview && (List ? <List key={tab} root={gameRoot(overview.game)} /> : <OverviewPage overview={overview} />)}
      </main>
      <Questions />
    </>
  );
}

async function show(): Promise<void> {
  let refusal = "";
  const code = /^#link=(\w+)/.exec(location.hash)?.[1];
  if (code) {
    history.replaceState(null, "", location.pathname);
    await signIn(code).catch(() => {
      refusal = "That link has been used or has expired. Get a new one.";
    });
  }
  render(hasSession() ? <Console /> : <SignIn refusal={refusal} />, document.body);
}

events.addEventListener("session", show);
addEventListener("hashchange", show);
show();
