import type { App } from "../app/app";
import type { LiveGame } from "../app/live_game";
import { readiness } from "../app/narration";
import { Action } from "../protocol/messages";
import { Button } from "../widgets/controls";
import { ChatField, ChatLog } from "./chat";
import { CupStandings } from "./cup_standings";
import { OnDemand } from "./fetched";
import { Members, Watchers } from "./members";
import { RenameOffer } from "./rename_offer";

// With more members than this, the lobby takes the width of the screen.
const FEW = 8;

/** A held room before its match: who is here, and how others get here. */
export function Lobby({ app, game }: { app: App; game: LiveGame }) {
  const { view, session, results } = game;
  const { room, settings } = view;
  const own = view.member(session.seat);
  const wide = room.members.length > FEW || settings.teams > 0;
  const guest = !game.may(Action.MODERATE);
  return (
    <section class={`lobby panel card ${wide ? "wide" : ""} ${guest ? "guest" : ""}`} aria-labelledby="lobby-title">
      <header>
        <h2 id="lobby-title">Waiting for everyone</h2>
        <p role="status">{readiness(view, game.viewer)}</p>
      </header>
      <div class="panel-body">
        {game.role !== "controller" && <OnDemand app={app}>{({ InviteLink }) => <InviteLink app={app} />}</OnDemand>}
        <div class="roster">
          <div class="actions">
            <RenameOffer app={app} />
            {game.offers("look") && (
              <Button label="Colour and pattern" icon="palette" look="quiet" onClick={() => app.command("look")} />
            )}
            {game.may(Action.MODERATE) && (
              <Button
                label="Host controls"
                icon="lock"
                look="quiet"
                onClick={() => app.navigation.open({ kind: "host" })}
              />
            )}
            {results && (
              <Button label="Last results" icon="trophy" look="quiet" onClick={() => app.command("results")} />
            )}
          </div>
          {room.cupGame > 0 && (
            <ol class="cup" aria-label="Games of the cup">
              {settings.cup.map((mode, index) => (
                // biome-ignore lint/suspicious/noArrayIndexKey: a mode may come up twice.
                <li key={index} aria-current={index + 1 === room.cupGame}>
                  {mode}
                </li>
              ))}
            </ol>
          )}
          <Members app={app} game={game} />
          <Watchers app={app} game={game} />
          {results && results.cupGame > 0 && results.cupGame + 1 === room.cupGame && (
            <CupStandings game={game} results={results} />
          )}
        </div>
      </div>
      {room.chat && <ChatLog game={game} />}
      {game.mayType && <ChatField game={game} onEmpty={() => app.command("accept")} />}
      <footer>
        {own && (
          <Button
            label={own.ready ? "You are ready" : "I am ready"}
            icon={own.ready ? "check" : undefined}
            look={own.ready ? "plain" : "primary"}
            shortcut="Enter"
            onClick={() => app.command("accept")}
          />
        )}
        {game.may(Action.START) && (
          <Button
            label="Start now"
            look={own ? "plain" : "primary"}
            shortcut="G"
            onClick={() => app.command("start")}
          />
        )}
      </footer>
    </section>
  );
}
