// Everyone in the room, by team if it has teams.
import type { App } from "../app/app";
import type { LiveGame } from "../app/live_game";
import { teamColour } from "../paint/palette";
import { Activity, type Member, PlayerKind } from "../protocol/messages";
import { teamName } from "../view/looks";
import type { View } from "../view/view";
import { Button, Switch } from "../widgets/controls";
import { Dialog } from "../widgets/dialog";
import { Swatch } from "../widgets/pictures";

const MAX_NAMED = 8;

const isHouse = (member: Member) => member.kind === PlayerKind.HOUSE;
export const teamsOf = ({ settings }: View) =>
  Array.from({ length: Math.min(settings.teams, 4) }, (_, index) => index + 1);

/** Such as "28 of 30 ready. Waiting for Ada, Bo". */
export function readiness({ room }: View): string {
  const players = room.members.filter((member) => !isHouse(member));
  const missing = players.filter(({ ready }) => !ready).map(({ name }) => name);
  const count = `${players.length - missing.length} of ${players.length} ready`;
  if (players.length === 0) return "Nobody has joined yet";
  if (missing.length === 0 || players.length === 1) return count;
  const more = missing.length > MAX_NAMED ? ` and ${missing.length - MAX_NAMED} more` : "";
  return `${count}. Waiting for ${missing.slice(0, MAX_NAMED).join(", ")}${more}`;
}

function MemberRow({ app, game, member }: { app: App; game: LiveGame; member: Member }) {
  const { view, session } = game;
  const { seat, name, ready } = member;
  const own = seat === session.seat;
  const remarks = [
    own && "you",
    member.host && "host",
    member.kind !== PlayerKind.PERSON && "bot",
    member.away && "away",
    (member.muted || game.chat.isMuted(name)) && "muted",
  ];
  return (
    <li>
      <button type="button" onClick={() => app.navigation.open({ kind: "member", name })}>
        <Swatch look={view.lookOf(seat)} own={own} />
        <span>
          <bdi>{name}</bdi>
          <small>{remarks.filter(Boolean).join(", ")}</small>
        </span>
        {view.room.activity === Activity.WAITING && !isHouse(member) && (
          <span class={ready ? "tag ready" : "tag"}>{ready ? "ready" : "not ready"}</span>
        )}
      </button>
    </li>
  );
}

/** The player comes first, and house bots last. */
export function Members({ app, game }: { app: App; game: LiveGame }) {
  const { view, session } = game;
  const own = view.member(session.seat);
  const members = [...view.room.members].sort((a, b) => +(b === own) - +(a === own) || +isHouse(a) - +isHouse(b));
  const list = (some: Member[]) => (
    <ul class="members">
      {some.map((member) => (
        <MemberRow key={member.seat} app={app} game={game} member={member} />
      ))}
    </ul>
  );
  if (view.settings.teams === 0) return list(members);
  return (
    <div class="teams">
      {teamsOf(view).map((team) => {
        const mates = members.filter((member) => member.team === team);
        const choose = () => session.send({ $case: "chooseTeam", value: { team } });
        return (
          <section key={team} style={{ "--team": teamColour(team) }}>
            <header>
              <h3>
                {teamName(team)} team ({mates.length})
              </h3>
              {view.settings.chooseTeams && own && own.team !== team && (
                <Button label={`Join ${teamName(team)}`} look="quiet" onClick={choose} />
              )}
            </header>
            {list(mates)}
          </section>
        );
      })}
    </div>
  );
}

export function Players({ app, game }: { app: App; game: LiveGame }) {
  return (
    <Dialog app={app} title="Players" wide>
      {game.view.room.chat && <ChatSwitch app={app} />}
      <p class="note">
        {game.session.isHost ? "Choose someone to mute, rename, move or kick." : "Choose someone to hide their chat."}
      </p>
      <Members app={app} game={game} />
    </Dialog>
  );
}

export function ChatSwitch({ app }: { app: App }) {
  return <Switch label="Show chat and emotes" on={app.profile.has("chat")} onChange={() => app.toggle("chat")} />;
}
