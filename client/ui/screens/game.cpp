#include "client/ui/screens/game.hpp"

#include "client/ui/screen_stack.hpp"
#include "common/protocol/convert.hpp"

namespace snakepit::client {
namespace {

// Time for the server to process the Leave, so that the list shows a suspended game.
constexpr Duration kRoomListDelayAfterLeave = Millis(100);

constexpr Duration kConfirmQuitTime = Seconds(4);

static_assert(static_cast<int>(Key::Up) == static_cast<int>(Direction::Up) &&
              static_cast<int>(Key::Left) == static_cast<int>(Direction::Left));

bool plays_alone(const Session& session) {
  const auto& members = session.view().room.members;
  return session.seat() && std::all_of(members.begin(), members.end(), [&](const MemberView& member) {
           return member.seat == session.seat() || member.kind == PlayerKind::House;
         });
}

// Whether the player's snake is on the board of a room that is ticking.
bool at_risk(const Session& session) {
  const Activity activity = session.view().room.activity;
  return (activity == Activity::Running || activity == Activity::Resuming) && session.seat() &&
         on_board(session.snake()->state);
}

std::string invite_link(const Context& ui) {
  return room_link(ui.link.server(), ui.link.welcome(), ui.session().room_request());
}

bool link_is_local(const Context& ui) {
  const std::string& host = ui.link.server().address.host;
  return ui.link.welcome().link() == "/" &&
         (host == "localhost" || host == "::1" || host.starts_with("127."));
}

void toggle_ready(Context& ui) {
  const std::optional<SeatId> seat = ui.session().seat();
  const MemberView* own = seat ? ui.session().view().room.member(*seat) : nullptr;
  if (own == nullptr) return;
  pb::ClientMessage request;
  request.mutable_ready()->set_ready(!own->ready);
  ui.link.send(request);
}

void play_again(Context& ui) {
  const SnakeView* own = ui.session().snake();
  const bool may = own != nullptr && own->state == SnakeState::Dead && !ui.session().view().traits.rounds;
  if (may && ui.link.allow()) ui.session().respawn();
}

std::vector<KeyHint> game_hints(const Context& ui, const Scene& scene) {
  const Session& session = ui.session();
  std::vector<KeyHint> hints;
  if (scene.banner && scene.banner->kind == Banner::Kind::GameOver) {
    hints.push_back({ui.keys.label(Key::Again, "Enter"), "play again"});
  } else if (scene.own && on_board(session.view().snakes[*scene.own].state)) {
    hints.push_back({"Arrows", "turn"});
  } else {
    hints.push_back({"Tab", "follow"});
  }
  if (session.is_host() || plays_alone(session)) hints.push_back(ui.keys.hint(Key::Pause, "pause"));
  hints.insert(hints.end(),
               {{"Esc", "menu"}, ui.keys.hint(Key::Help, "help"), ui.keys.hint(Key::Quit, "quit")});
  return hints;
}

void add_host_rows(Context& ui, const GameScreen& game, std::vector<Row>& rows) {
  rows.push_back(action_row({"Change the game"}, "Another mode or other settings; all keep their seats.",
                            [&ui, &game] { ui.screens.push(RoomFormScreen{game.settings_form(ui)}); }));
  for (const MemberView& member : ui.session().view().room.members) {
    if (member.seat == ui.session().seat()) continue;
    rows.push_back(action_row({"Kick " + member.name}, "They cannot come back to this room.", [&ui, member] {
      pb::ClientMessage request;
      request.mutable_kick()->set_seat(member.seat);
      request.mutable_kick()->set_name(member.name);
      ui.link.send(request);
      ui.screens.pop_to<GameScreen>();
    }));
  }
}

}  // namespace

void GameScreen::press(Context& ui, Key key) {
  if (ui.now() < std::exchange(confirm_quit_until_, {})) {
    ui.notice = {};
    if (key == Key::Accept) return void(ui.exit = Exit{});
  }
  const View& view = ui.session().view();
  const bool held = view.room.activity == Activity::Waiting;
  pb::ClientMessage start;
  start.mutable_start();
  switch (key) {
    case Key::Up:
    case Key::Right:
    case Key::Down:
    case Key::Left: return steer(ui, key);
    case Key::Accept:
      if (view.room.activity == Activity::Paused) return void(ui.link.set_paused(false));
      [[fallthrough]];
    case Key::Again: return held ? toggle_ready(ui) : play_again(ui);
    case Key::Pause: ui.link.set_paused(view.room.activity != Activity::Paused); return;
    case Key::Start:
      if (held) ui.link.send(start);
      return;
    case Key::Next: return scene_.watch_next(view, ui.session().seat(), 1);
    case Key::Quit: return quit(ui);
    case Key::Back: ui.screens.push(RoomMenuScreen{}); return;
    default: return;
  }
}

// Enter confirms, not a second Quit: on AZERTY, q is where Left is expected, so it may be pressed twice by
// mistake.
void GameScreen::quit(Context& ui) {
  const Phase phase = ui.session().view().progress.phase;
  const bool over = phase == Phase::RoundOver || phase == Phase::MatchOver;
  if (!ui.link.online() || over || !at_risk(ui.session())) return void(ui.exit = Exit{});
  confirm_quit_until_ = ui.now() + kConfirmQuitTime;
  ui.notify("Quit in mid-round? Enter quits; any other key plays on.", kConfirmQuitTime);
}

void GameScreen::steer(Context& ui, Key key) {
  Session& session = ui.session();
  if (!session.seat()) {
    if (sideways(key) != 0) scene_.watch_next(session.view(), std::nullopt, sideways(key));
  } else if (on_board(session.snake()->state) && ui.link.allow()) {
    session.turn(static_cast<Direction>(key));
  }
}

void GameScreen::receive(Context& /*ui*/, const pb::ServerMessage& message) {
  if (message.has_room()) {
    if (message.room().settings().mode() != room_.settings().mode()) best_ = {};
    room_ = message.room();
  }
  const pb::Leaderboard& board = message.leaderboard();
  if (message.has_leaderboard() && !board.bots() && board.mode() == room_.settings().mode()) {
    best_.answer = PersonalBest{small_int(board.own().best()), small_int(board.own().rank())};
  }
}

void GameScreen::on_snapshot(Context& ui) {
  if (scene_.on_snapshot(ui.session().view(), ui.session().seat(), best_.answer, ui.now())) best_.refresh();
}

void GameScreen::fetch_personal_best(Context& ui) {
  if (ui.link.welcome().stores() && ui.session().seat())
    best_.poll(ui.link, leaderboard_query(room_.settings().mode(), false));
}

Scene GameScreen::scene(const Context& ui) const {
  const Session& session = ui.session();
  const ServerClock& clock = session.server_clock();
  Viewer viewer{.seat = session.seat(), .host = session.is_host(), .best = best_.answer};
  viewer.keys = {ui.keys.label(Key::Again, "Enter"), ui.keys.label(Key::Pause, "Enter"),
                 ui.keys.label(Key::Start, "Esc")};
  if (clock.known())
    viewer.until = std::min<Duration>(clock.local(session.view().room.until) - ui.now(), Seconds(99));
  Scene scene = scene_.scene(session.view(), viewer, ui.now());
  if (room_.locked()) scene.facts.emplace_back("Private");
  if (!viewer.seat && session.view().synced) scene.facts.emplace_back("Watching");
  scene.hints = game_hints(ui, scene);
  if (!ui.link.online()) {
    scene.banner = {
        Banner::Kind::Reconnecting, "Reconnecting...", {session.problem()}, "Press Esc for the menu"};
    scene.alert.reset();
  } else if (session.stalled()) {
    scene.banner = {Banner::Kind::Stalled,
                    "The game stands still",
                    {"The server's database is away."},
                    "Play goes on by itself"};
    scene.alert.reset();
  } else if (clock.known()) {
    scene.ping = std::chrono::round<Millis>(clock.round_trip());
  }
  if (scene.banner && scene.banner->kind == Banner::Kind::Waiting) {
    scene.link = invite_link(ui);
    if (link_is_local(ui)) scene.banner->lines.emplace_back("The link only works locally");
  }
  return scene;
}

void GameScreen::set_hidden(Context& ui, bool hidden) {
  if (hidden == paused_while_hidden_ || (hidden && !(at_risk(ui.session()) && plays_alone(ui.session()))))
    return;
  if (ui.link.set_paused(hidden)) paused_while_hidden_ = hidden;
}

RoomForm GameScreen::settings_form(const Context& ui) const {
  pb::RoomSettings settings = room_.settings();
  if (settings.map() == requested_.map()) settings.set_map_text(requested_.map_text());
  return {ui.link.welcome(), settings, std::nullopt};
}

void GameScreen::configure(Context& ui, RoomForm form, const pb::RoomSettings& settings) {
  pb::ClientMessage request;
  *request.mutable_configure()->mutable_settings() = requested_ = settings;
  if (!ui.link.send(request, ServerLink::kHeavy)) return;
  submitted_form_ = std::move(form);
  ui.screens.pop_to<GameScreen>();
}

Menu RoomMenuScreen::menu(Context& ui) {
  const Session& session = ui.session();
  const RoomView& room = session.view().room;
  const GameScreen& game = *ui.screens.find<GameScreen>();
  const auto in_game = [&ui](Key key) {
    return [&ui, key] { ui.screens.pop_to<GameScreen>().press(ui, key); };
  };
  Menu menu{
      .title = title_of(room),
      .rows = {action_row({"Back to the game"}, "", [&ui] { ui.screens.pop(); })},
      .hints = {{"Enter", "go"}, {"Arrows", "choose"}, {"Esc", "back"}, ui.keys.hint(Key::Quit, "quit")}};
  if (session.is_host() && room.activity == Activity::Waiting) {
    menu.rows.push_back(
        action_row({"Start now"}, "Without waiting for all to be ready.", in_game(Key::Start)));
  } else if (session.is_host() && !game.paused_while_hidden()) {
    menu.rows.push_back(action_row({room.activity == Activity::Paused ? "Play on" : "Pause"},
                                   "For everyone in the room.", in_game(Key::Pause)));
  }
  menu.rows.push_back(action_row({"Leave the room"}, "Back to the title screen.", [&ui] {
    ui.link.leave();
    TitleScreen::show(ui, kRoomListDelayAfterLeave);
  }));
  menu.rows.push_back(leaderboard_row(ui, room.mode));
  if (!invite_link(ui).empty())
    menu.rows.push_back(action_row({"Invite friends"}, "The room's link and QR code.",
                                   [&ui] { ui.screens.push(InviteScreen{}); }));
  menu.rows.push_back(help_row(ui));
  if (session.is_host()) add_host_rows(ui, game, menu.rows);
  menu.rows.push_back(quit_row(ui));
  return menu;
}

Menu InviteScreen::menu(Context& ui) {
  return {
      .title = "Invite friends",
      .hints = {{"Esc", "back"}},
      .text = link_is_local(ui)
                  ? "This link works only on this machine. For others, start the server with --public-url."
                  : "Scan the code, or open the link in a browser or in Snakepit.",
      .link = invite_link(ui)};
}

}  // namespace snakepit::client
