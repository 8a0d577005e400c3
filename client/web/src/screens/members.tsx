// Everyone in the room, by team if it has teams.
import type { App } from "../app/app";
import type { LiveGame } from "../app/live_game";
import { playerName } from "../app/narration";
import { teamColour } from "../paint/palette";
import { Action, Activity, type Member, PlayerKind, type Watcher } from "../protocol/messages";
import { teamName } from "../view/looks";
import type { View } from "../view/view";
import { Button, Switch } from "../widgets/controls";
import { Dialog } from "../widgets/dialog";
import { Icon } from "../widgets/icon";
import { Name } from "../widgets/name";
import { Swatch } from "../widgets/pictures";

const isHouse = (member: Member) => member.kind === PlayerKind.HOUSE;
export const teamsOf = ({ settings }: View) =>
  Array.from({ length: Math.min(settings.teams, 4) }, (_, index) => index + 1);

function MemberRow({ app, game, member }: { app: App; game: LiveGame; member: Member }) {
  const { view, session } = game;
  const { seat, name, ready, player } = member;
  const own = seat === session.seat;
  const remarks = [
    own && "you",
    member.host && "host",
    member.kind !== PlayerKind.PERSON && "bot",
    member.away && "away",
    (member.muted || game.chat.isMuted(player)) && "muted",
  ];
  return (
    <li>
      <button type="button" onClick={() => app.navigation.open({ kind: "member", seat, player })}>
        <Swatch look={view.lookOf(seat)} own={own} />
        <span>
          <Name name={name} />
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
        const movers = game.sessions.filter(
          (each) => each.may(Action.CHOOSE_TEAM) && view.member(each.seat)?.team !== team,
        );
        const labelFor = (seat = 0) =>
          game.second ? `Move ${playerName(view, seat)} to ${teamName(team)}` : `Join ${teamName(team)}`;
        return (
          <section key={team} style={{ "--team": teamColour(team) }}>
            <header>
              <h3>
                {teamName(team)} team ({mates.length})
              </h3>
              {movers.map((mover) => (
                <Button
                  key={mover.seat}
                  label={labelFor(mover.seat)}
                  look="quiet"
                  onClick={() => mover.send({ $case: "chooseTeam", value: { team } })}
                />
              ))}
            </header>
            {list(mates)}
          </section>
        );
      })}
    </div>
  );
}

/** Those who have no name are one entry, as player 0. Only the owner is told of any. */
export function watchersOf({ permissions: { watchers, otherWatchers } }: LiveGame): Watcher[] {
  const unique = [...new Map(watchers.map((watcher) => [watcher.player, watcher])).values()];
  return otherWatchers > 0 ? [...unique, { player: 0n, name: `${otherWatchers} without a name` }] : unique;
}

export function Watchers({ app, game }: { app: App; game: LiveGame }) {
  const watchers = watchersOf(game);
  if (watchers.length === 0) return null;
  return (
    <section class="watchers" aria-label="Watching">
      <h3>Watching</h3>
      <ul class="members">
        {watchers.map(({ player, name }) => (
          <li key={`${player}`}>
            <button type="button" onClick={() => app.navigation.open({ kind: "watcher", player })}>
              <Icon name="eye" />
              <Name name={name} />
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}

export function Players({ app, game }: { app: App; game: LiveGame }) {
  return (
    <Dialog app={app} title="Players" wide>
      {game.view.room.chat && <ChatSwitch app={app} />}
      <p class="note">
        {game.may(Action.MODERATE)
          ? "Choose someone to mute, rename, move or kick."
          : "Choose someone to hide their chat or report them."}
      </p>
      <Members app={app} game={game} />
      <Watchers app={app} game={game} />
    </Dialog>
  );
}

export function ChatSwitch({ app }: { app: App }) {
  return <Switch label="Show chat and emotes" on={app.profile.has("chat")} onChange={() => app.toggle("chat")} />;
}
