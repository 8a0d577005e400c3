// Picking a team, a colour and a pattern.
import type { App } from "../app/app";
import type { LiveGame } from "../app/live_game";
import { Action, type Look } from "../protocol/messages";
import { COLOURS, colourForTeam, PATTERNS, teamName } from "../view/looks";
import { Button, Row, Select } from "../widgets/controls";
import { Dialog } from "../widgets/dialog";
import { Swatch } from "../widgets/pictures";
import { teamsOf } from "./members";

/** With `second`, it is for the second player at this screen. */
export function LookPicker({ app, game, second }: { app: App; game: LiveGame; second?: boolean }) {
  const { view } = game;
  const session = (second && game.sessions[1]) || game.session;
  const own = view.member(session.seat);
  if (!own?.look) return null;
  const { look, team } = own;
  const isTaken = ({ colour, pattern }: Look) =>
    view.room.members.some((other) => other !== own && other.look?.colour === colour && other.look.pattern === pattern);
  // A colour keeps the player's pattern, unless someone else has that pair.
  const inColour = (colour: number) =>
    [look.pattern, ...PATTERNS.keys()].map((pattern) => ({ colour, pattern })).find((each) => !isTaken(each)) ?? {
      ...look,
      colour,
    };
  const pick = (value: Look) => {
    if (!second) app.profile.look = value;
    session.send({ $case: "look", value });
  };
  const choice = (name: string, offer: Look) => (
    <button
      key={name}
      type="button"
      aria-pressed={offer.colour === look.colour && offer.pattern === look.pattern}
      disabled={isTaken(offer)}
      onClick={() => pick(offer)}
    >
      <Swatch look={offer} large />
      {isTaken(offer) ? "taken" : name}
    </button>
  );
  return (
    <Dialog app={app} title={second ? `${own.name}'s snake` : "Your snake"}>
      {session.may(Action.CHOOSE_TEAM) && (
        <Row label="Team">
          <Select
            value={team}
            choices={teamsOf(view).map((each) => [each, teamName(each)])}
            onChange={(chosen) => session.send({ $case: "chooseTeam", value: { team: chosen } })}
          />
        </Row>
      )}
      <h3>{team > 0 ? `Colours of the ${teamName(team)} team` : "Colour"}</h3>
      <div class="looks">
        {COLOURS.map(([name], colour) => colourForTeam(colour, team) === colour && choice(name, inColour(colour)))}
      </div>
      <h3>Pattern</h3>
      <div class="looks">{PATTERNS.map((name, pattern) => choice(name, { ...look, pattern }))}</div>
      <Button label="Done" look="primary" onClick={() => app.navigation.close()} />
    </Dialog>
  );
}
