// Chooses the screen, and the menu over it.
import type { App } from "../app/app";
import type { Page } from "../app/navigation";
import { ReplayGame } from "../app/replay_game";
import { Notice } from "../widgets/dialog";
import { ChatMenu } from "./chat";
import { Ended, Loading } from "./connecting";
import { Help } from "./help";
import { Home } from "./home";
import { JoinByName } from "./join_by_name";
import { Leaderboards } from "./leaderboards";
import { LookPicker } from "./look_picker";
import { Players } from "./members";
import { HostControls, MemberMenu } from "./moderation";
import { AdoptName, CarryName, ChangeName } from "./names";
import { ReplayList } from "./replay_list";
import { ReplayScreen } from "./replay_screen";
import { ChangeGame, MakeRoom } from "./room_form";
import { Invite, RoomMenu } from "./room_menu";
import { RoomScreen } from "./room_screen";
import { AddSecondPlayer } from "./second_player";
import { Settings } from "./settings";

const ROOM_MENUS = {
  menu: RoomMenu,
  configure: ChangeGame,
  players: Players,
  look: LookPicker,
  host: HostControls,
  chat: ChatMenu,
};

function Screen({ app }: { app: App }) {
  const { game, session, navigation } = app;
  if (game instanceof ReplayGame) {
    const { route } = navigation;
    const shareable = route.kind === "replay" && route.id !== undefined && !game.player.info.privateRoom;
    return (
      <ReplayScreen
        game={game}
        title={`Replay: ${game.view.room.name}`}
        onBack={() => navigation.back()}
        onShare={shareable ? () => navigation.open({ kind: "invite" }) : undefined}
      />
    );
  }
  if (session.link === "ended") return <Ended app={app} />;
  if (game && game.view.board.area > 0) return <RoomScreen app={app} game={game} />;
  return navigation.route.kind === "home" ? <Home app={app} /> : <Loading app={app} />;
}

function Menu({ app, page }: { app: App; page: Page }) {
  const game = app.live?.view.room.name ? app.live : undefined;
  switch (page.kind) {
    case "menu":
    case "configure":
    case "players":
    case "look":
    case "host":
    case "chat": {
      const Component = ROOM_MENUS[page.kind];
      return game ? <Component app={app} game={game} /> : null;
    }
    case "member":
      return game ? <MemberMenu app={app} game={game} name={page.name} /> : null;
    case "second":
      return <AddSecondPlayer app={app} />;
    case "invite":
      return <Invite app={app} />;
    case "make":
      return <MakeRoom app={app} />;
    case "join":
      return <JoinByName app={app} room={page.room} watch={page.watch} />;
    case "leaderboard":
      return <Leaderboards app={app} mode={page.mode} bots={page.bots} />;
    case "replays":
      return <ReplayList app={app} room={page.room} own={page.own} />;
    case "help":
      return <Help app={app} />;
    case "settings":
      return <Settings app={app} />;
    case "name":
      return <ChangeName app={app} />;
    case "carry":
      return <CarryName app={app} />;
    case "adopt":
      return app.offered ? <AdoptName app={app} offered={app.offered} /> : null;
  }
}

export function Root({ app }: { app: App }) {
  const { page } = app.navigation;
  return (
    <>
      <Screen app={app} />
      {page && app.session.link !== "ended" ? <Menu app={app} page={page} /> : <Notice app={app} />}
    </>
  );
}
