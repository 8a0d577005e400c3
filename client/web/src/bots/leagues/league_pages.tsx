// Chooses the league page that the address names.
import type { App } from "../../app/app";
import { type LeagueAddress, leagueAddressOf, leaguePath } from "../addresses";
import { Frame, Link } from "../frame";
import { useLeague } from "../hooks";
import { BigScreen } from "./big_screen";
import { BotPage } from "./bot_page";
import { GamePage } from "./game_page";
import { LeagueList } from "./league_list";
import { LeaguePage } from "./league_page";

function InLeague({ app, address }: { app: App; address: LeagueAddress }) {
  const { value: league, problem, missing, refresh } = useLeague(app.session, address.league);
  const { bot, game, screen } = address;
  if (league && !missing && screen) return <BigScreen app={app} league={league} />;
  return (
    <Frame app={app} section="leagues">
      {!league || missing ? (
        <div class="league-page waiting-page">
          <p role="status" class={problem ? undefined : "late"}>
            {problem ?? "Loading..."}
          </p>
          {problem && (
            <Link app={app} path={leaguePath({ league: "" })} class="button">
              All leagues
            </Link>
          )}
        </div>
      ) : game ? (
        <GamePage key={game} app={app} league={league} id={game} />
      ) : bot ? (
        <BotPage key={bot} app={app} league={league} player={bot} />
      ) : (
        <LeaguePage app={app} league={league} refresh={refresh} />
      )}
    </Frame>
  );
}

export function LeaguePages({ app, path }: { app: App; path: string }) {
  const address = leagueAddressOf(path);
  if (address.league) return <InLeague app={app} address={address} />;
  return (
    <Frame app={app} section="leagues">
      <LeagueList app={app} />
    </Frame>
  );
}
