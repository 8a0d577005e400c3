// One bot in one league: its rating, its rivals, its deaths, its games and, for those who may read it, its source.
import type { App } from "../../app/app";
import { saveFile } from "../../app/device";
import { ordinal } from "../../app/results";
import { Button, Problem } from "../../widgets/controls";
import { Icon } from "../../widgets/icon";
import { editorPath, leaguePath } from "../addresses";
import { decodeScript } from "../editor/script_file";
import { Link } from "../frame";
import { useQuery } from "../hooks";
import type { BotGame, BotStanding, BotTally, League, RivalRecord } from "../protocol";
import * as words from "../words";
import { RatingChart } from "./rating_chart";
import { isRated } from "./standings";

const BOT_PERIOD_MS = 3000;

type InLeague = { app: App; league: League };

function Figures({ league, standing }: { league: League; standing: BotStanding }) {
  const { rank, rating, margin, tally } = standing;
  if (!isRated(standing)) return <p class="note">It has not played yet.</p>;
  const figures = [
    ["Place", words.capitalised(ordinal(rank)), `of ${league.standings.length}`],
    ["Rating", rating, `±${margin}`],
    ["Won", words.winRate(tally), `of ${tally?.games}`],
  ];
  return (
    <dl class="bot-figures">
      {figures.map(([name, value, note]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>
            {value} <small>{note}</small>
          </dd>
        </div>
      ))}
    </dl>
  );
}

function Rivals({ app, league, rivals }: InLeague & { rivals: RivalRecord[] }) {
  return (
    <section class="card">
      <h2>Against each rival</h2>
      <table class="league-table rivals">
        <thead>
          <tr>
            <th class="name">Rival</th>
            <th class="minor range" aria-label="Share" />
            <th>{league.settings?.seats === 2 ? "Won" : "Above"}</th>
            <th>{league.settings?.seats === 2 ? "Drew" : "Level"}</th>
            <th>{league.settings?.seats === 2 ? "Lost" : "Below"}</th>
          </tr>
        </thead>
        <tbody>
          {rivals.map(({ player, name, above, level, below }) => (
            <tr key={player}>
              <td class="name">
                <Link app={app} path={leaguePath({ league: league.code, bot: player })}>
                  <bdi>{name}</bdi>
                </Link>
              </td>
              <td class="minor range">
                <span class="shares">
                  <i class="won" style={{ flexGrow: above }} />
                  <i class="drew" style={{ flexGrow: level }} />
                  <i class="lost" style={{ flexGrow: below }} />
                </span>
              </td>
              <td>{above}</td>
              <td>{level}</td>
              <td>{below}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

function Deaths({ tally: { deaths, failures } }: { tally: BotTally }) {
  const rows = [
    ...deaths.map(({ cause, count }) => ({ text: words.DEATHS[cause], count })),
    { text: "stopped with an error", count: failures },
  ]
    .filter(({ text, count }) => text && count > 0)
    .sort((a, b) => b.count - a.count);
  return (
    <section class="card">
      <h2>How it dies</h2>
      {rows.length === 0 && <p class="note">It has not died yet.</p>}
      <ul class="deaths">
        {rows.map(({ text, count }) => (
          <li key={text}>
            <span>{words.capitalised(text)}</span>
            <b>{count}</b>
            <i style={{ width: words.percent(count / (rows[0]?.count ?? 1)) }} />
          </li>
        ))}
      </ul>
    </section>
  );
}

function Games({ app, league, games }: InLeague & { games: BotGame[] }) {
  return (
    <section class="card" aria-label="Replays">
      <h2>Replays, losses first</h2>
      <ul class="game-list">
        {games.map((game, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: a row keeps the focus while its game changes.
          <li key={index} class={words.outcomeOf(game)}>
            <Link app={app} path={leaguePath({ league: league.code, game: game.id })}>
              <Icon name="play" />
              <span>
                {words.headlineOf(game)}
                <small>{words.capitalised(words.fateOf(game))}</small>
              </span>
            </Link>
          </li>
        ))}
      </ul>
    </section>
  );
}

function Source({ standing: { name, version, tally }, source }: { standing: BotStanding; source: Uint8Array }) {
  return (
    <section class="card source-card" aria-label="Source">
      <header>
        <h2>Its code</h2>
        <Button
          label="Save a file"
          icon="save"
          look="quiet"
          onClick={() => saveFile(`${name} v${version}`, "lua", source)}
        />
      </header>
      <p class="note">Only its author and the league's owner see this.</p>
      <ol class="source" translate={false}>
        {decodeScript(source)
          .trimEnd()
          .split("\n")
          .map((line, index) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: a line is known by its number.
            <li key={index} aria-current={tally?.error?.line === index + 1}>
              {line}
            </li>
          ))}
      </ol>
    </section>
  );
}

export function BotPage({ app, league, player }: InLeague & { player: bigint }) {
  const request = { $case: "getBot", value: { league: league.code, player } } as const;
  const { value: bot, problem } = useQuery(app.session, request, "bot", BOT_PERIOD_MS);
  const standing = bot?.standing;
  const own = player === app.session.identity.player;
  const error = standing?.tally?.error;
  return (
    <div class="league-page">
      <header>
        <Link app={app} path={leaguePath({ league: league.code })} class="up-link">
          <bdi>{words.leagueTitle(league)}</bdi>
        </Link>
        {standing && (
          <>
            <h1>
              <bdi>{standing.name}</bdi> <small>{standing.builtIn ? "built in" : `version ${standing.version}`}</small>
            </h1>
            <div class="page-tools">
              <Link app={app} path={editorPath(league.code, own ? undefined : player)} class="button primary">
                {own ? "Improve my bot" : "Run my bot against it"}
              </Link>
            </div>
          </>
        )}
        <Problem text={problem ?? (error ? `It fails in some games. ${words.problemText(error)}` : "")} />
      </header>
      {bot && standing && (
        <>
          <div class="main-column">
            <section class="card" aria-label="Rating">
              <Figures league={league} standing={standing} />
              <RatingChart history={bot.history} />
            </section>
            {bot.rivals.length > 0 && <Rivals app={app} league={league} rivals={bot.rivals} />}
          </div>
          <aside>
            {standing.tally && <Deaths tally={standing.tally} />}
            {bot.games.length > 0 && <Games app={app} league={league} games={bot.games} />}
          </aside>
          {bot.source.length > 0 && <Source standing={standing} source={bot.source} />}
        </>
      )}
    </div>
  );
}
