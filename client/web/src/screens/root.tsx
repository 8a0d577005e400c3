// Chooses the screen, and the menu over it.
import type { VNode } from "preact";
import type { App } from "../app/app";
import { LiveGame } from "../app/live_game";
import type { Page } from "../app/navigation";
import { Notice } from "../widgets/dialog";
import { ChatMenu } from "./chat";
import { Ended, Loading, SeatInUse } from "./connecting";
import { OnDemand, type Screens } from "./fetched";
import { Home } from "./home";
import { Players } from "./members";
import { RoomMenu } from "./room_menu";
import { RoomScreen } from "./room_screen";
import { Section } from "./section";

function Screen({ app }: { app: App }) {
  const { game, session, navigation } = app;
  const { route } = navigation;
  if (game && !(game instanceof LiveGame)) {
    const shareable = route.kind === "replay" && route.id !== undefined && !game.player.info.privateRoom;
    const share = shareable ? () => navigation.open({ kind: "invite" }) : undefined;
    return (
      <OnDemand app={app}>
        {({ ReplayScreen }) => <ReplayScreen game={game} onBack={() => navigation.back()} onShare={share} />}
      </OnDemand>
    );
  }
  if (session.link === "ended") return <Ended app={app} />;
  if (route.kind === "section") return <Section app={app} path={route.path} />;
  const { state } = app.router;
  if (state.kind === "seatInUse") return <SeatInUse app={app} message={state.message} />;
  if (!game || game.view.board.area === 0) return route.kind === "home" ? <Home app={app} /> : <Loading app={app} />;
  if (game.role === "screen")
    return (
      <OnDemand app={app} styled>
        {({ BigScreen }) => <BigScreen app={app} game={game} />}
      </OnDemand>
    );
  return <RoomScreen app={app} game={game} />;
}

function Menu({ app, page }: { app: App; page: Page }): VNode | null {
  const game = app.live?.view.room.name ? app.live : undefined;
  const later = (menu: (screens: Screens) => VNode | undefined) => (
    <OnDemand app={app} styled={page.kind === "leaderboard"}>
      {(screens) => menu(screens) ?? null}
    </OnDemand>
  );
  switch (page.kind) {
    case "section":
      return null;
    case "menu":
      return game ? <RoomMenu app={app} game={game} /> : null;
    case "players":
      return game ? <Players app={app} game={game} /> : null;
    case "chat":
      return game ? <ChatMenu app={app} game={game} /> : null;
    case "invite":
      return later(({ Invite }) => <Invite app={app} />);
    case "share":
      return later(({ ShareGame }) => game && <ShareGame app={app} game={game} />);
    case "configure":
      return later(({ ChangeGame }) => game && <ChangeGame app={app} game={game} />);
    case "look":
      return later(({ LookPicker }) => game && <LookPicker app={app} game={game} second={page.second} />);
    case "host":
      return later(({ HostControls }) => game && <HostControls app={app} game={game} />);
    case "member":
      return later(
        ({ MemberMenu }) => game && <MemberMenu app={app} game={game} seat={page.seat} player={page.player} />,
      );
    case "watcher":
      return later(({ WatcherMenu }) => game && <WatcherMenu app={app} game={game} player={page.player} />);
    case "close":
      return later(({ CloseRoom }) => game && <CloseRoom app={app} game={game} />);
    case "endMatch":
      return later(({ EndMatch }) => game && <EndMatch app={app} game={game} />);
    case "newCup":
      return later(({ NewCup }) => game && <NewCup app={app} game={game} command={page.command} />);
    case "second":
      return later(({ AddSecondPlayer }) => <AddSecondPlayer app={app} />);
    case "make":
      return later(({ MakeRoom }) => <MakeRoom app={app} />);
    case "join":
      return later(({ JoinByName }) => <JoinByName app={app} room={page.room} role={page.role} />);
    case "leaderboard":
      return later(({ Leaderboards }) => <Leaderboards app={app} mode={page.mode} bots={page.bots} />);
    case "replays":
      return later(({ ReplayList }) => <ReplayList app={app} room={page.room} own={page.own} />);
    case "help":
      return later(({ Help }) => <Help app={app} />);
    case "settings":
      return later(({ Settings }) => <Settings app={app} />);
    case "name":
      return later(({ ChangeName }) => <ChangeName app={app} />);
    case "carry":
      return later(({ CarryName }) => <CarryName key={page.code} app={app} code={page.code} />);
    case "adopt":
      return later(({ AdoptName }) => app.offered && <AdoptName app={app} offered={app.offered} />);
  }
}

export function Root({ app }: { app: App }) {
  const { page } = app.navigation;
  const hasMenus = app.session.link !== "ended" && app.router.state.kind !== "seatInUse";
  return (
    <>
      <Screen app={app} />
      {page && hasMenus ? <Menu app={app} page={page} /> : <Notice app={app} />}
    </>
  );
}
