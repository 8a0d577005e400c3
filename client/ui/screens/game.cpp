#include "client/ui/screens/game.hpp"

#include <fmt/format.h>

#include "client/ui/screen_stack.hpp"
#include "common/protocol/convert.hpp"

namespace snakepit::client {
namespace {

static_assert(static_cast<int>(Key::Up) == static_cast<int>(Direction::Up) &&
              static_cast<int>(Key::Left) == static_cast<int>(Direction::Left));

// Whether every person in the room is at this screen.
bool nobody_else(const Context& ui) {
  const std::vector<Session*> players = ui.link.players();
  const auto& members = ui.session().view().room.members;
  return std::all_of(members.begin(), members.end(), [&](const MemberView& member) {
    const auto has_it = [&](const Session* player) { return player->seat() == member.seat; };
    return member.kind == PlayerKind::House || std::any_of(players.begin(), players.end(), has_it);
  });
}

// Whether this client may pause as the only one in the room. With a second player, the server lets only the
// host pause.
bool plays_alone(const Context& ui) {
  return ui.session().seat() && nobody_else(ui) && (ui.link.players().size() == 1 || ui.session().is_host());
}

// Whether the player's snake is on the board of a room that is ticking.
bool at_risk(const Session& session) {
  const Activity activity = session.view().room.activity;
  return (activity == Activity::Running || activity == Activity::Resuming) && session.seat() &&
         on_board(session.snake()->state);
}

void turn(Context& ui, Session& player, Key key, Tick not_before) {
  if (on_board(player.snake()->state) && ui.link.allow())
    player.turn(static_cast<Direction>(key), not_before);
}

void toggle_ready(Context& ui) {
  const MemberView* own = own_member(ui.session());
  if (own == nullptr) return;
  pb::ClientMessage request;
  request.mutable_ready()->set_ready(!own->ready);
  for (Session* player : ui.link.players()) {
    if (ui.link.allow()) player->send(request);
  }
}

bool may_respawn(const Session& player) {
  return player.seat() && player.snake()->state == SnakeState::Dead && !player.view().traits.rounds;
}

void play_again(Context& ui) {
  for (Session* player : ui.link.players()) {
    if (may_respawn(*player) && ui.link.allow()) player->respawn();
  }
}

std::vector<KeyHint> game_hints(const Context& ui, const Scene& scene, bool has_results) {
  const Session& session = ui.session();
  const bool steering = scene.own && on_board(session.view().snakes[*scene.own].state) && !scene.banner;
  std::vector<KeyHint> hints;
  if (!scene.lobby.empty()) {
    if (scene.own) hints.push_back({"Enter", "ready"});
    if (session.is_host()) hints.push_back(ui.keys.hint(Key::Start, "start"));
  } else if (scene.banner && scene.banner->kind == Banner::Kind::GameOver) {
    hints.push_back({ui.keys.label(Key::Again, "Enter"), "play again"});
  } else if (scene.second) {
    hints = {{"WASD", "player 1"}, {"Arrows", "player 2"}};
  } else {
    hints.push_back(steering ? KeyHint{"Arrows", "turn"} : KeyHint{"Tab", "follow"});
  }
  hints.push_back({"Esc", "menu"});
  if (may_chat(session))
    hints.push_back(steering ? KeyHint{"1-4", "emote"} : ui.keys.hint(Key::Chat, "chat"));
  if (!scene.lobby.empty()) {
    if (LookScreen::offered(ui))
      hints.push_back(ui.keys.hint(Key::Look, session.view().room.choose_teams ? "team" : "colour"));
    hints.push_back(ui.keys.hint(Key::Players, "players"));
  } else if (session.is_host() || plays_alone(ui)) {
    hints.push_back(ui.keys.hint(Key::Pause, "pause"));
  }
  if (has_results && !steering) hints.push_back(ui.keys.hint(Key::Results, "results"));
  hints.insert(hints.end(), {ui.keys.hint(Key::Help, "help"), ui.keys.hint(Key::Quit, "quit")});
  return hints;
}

// While one of the two plays on, the other's death must not cover the board.
void show_second_player(Scene& scene, const Session& second) {
  if (*second.seat() >= scene.view->snakes.size()) return;
  scene.second = second.seat();
  std::string out = may_respawn(second) && !scene.banner ? player_name(*scene.view, *second.seat()) : "";
  if (scene.banner && scene.banner->kind == Banner::Kind::GameOver && !may_respawn(second)) {
    scene.banner.reset();
    if (scene.own) out = player_name(*scene.view, *scene.own);
  } else if (scene.banner && scene.banner->kind == Banner::Kind::GameOver) {
    scene.banner->lines.push_back(
        fmt::format("{} scored {}", player_name(*scene.view, *scene.second), second.snake()->score));
  }
  if (scene.alert && scene.alert->kind == Banner::Kind::WaitingToSpawn && on_board(second.snake()->state))
    scene.alert.reset();
  if (!out.empty() && !scene.alert)
    scene.alert = {Banner::Kind::WaitingToSpawn, out + " is out: Enter plays again"};
}

}  // namespace

void GameScreen::press(Context& ui, Key key, Tick not_before) {
  const View& view = ui.session().view();
  const bool held = view.room.activity == Activity::Waiting;
  pb::ClientMessage start;
  start.mutable_start();
  switch (key) {
    case Key::Up:
    case Key::Right:
    case Key::Down:
    case Key::Left: return steer(ui, key, not_before);
    case Key::Accept:
      if (view.room.activity == Activity::Paused) return void(ui.link.set_paused(false));
      [[fallthrough]];
    case Key::Again: return held ? toggle_ready(ui) : play_again(ui);
    case Key::Pause: ui.link.set_paused(view.room.activity != Activity::Paused); return;
    case Key::Start:
      if (held) ui.link.send(start);
      return;
    case Key::Next: return scene_.watch_next(view, ui.session().seat(), 1);
    case Key::Chat: return ChatScreen::open(ui);
    case Key::Hello:
    case Key::Nice:
    case Key::Oops:
    case Key::GoodGame: return send_emote(ui, key);
    case Key::Players: return PlayersScreen::open(ui);
    case Key::Look:
      if (LookScreen::offered(ui)) ui.screens.push(LookScreen{});
      return;
    case Key::Results: return results_ ? ResultsScreen::open(ui) : ui.notify("No match has ended here yet.");
    case Key::Quit: return quit(ui);
    case Key::Back: ui.screens.push(RoomMenuScreen{}); return;
    default: return;
  }
}

bool GameScreen::press_second(Context& ui, Key key, Tick not_before) {
  const std::vector<Session*> players = ui.link.players();
  if (players.size() < 2 || !steers(key) || ui.session().view().room.activity == Activity::Waiting)
    return false;
  turn(ui, *players.back(), key, not_before);
  return true;
}

void GameScreen::quit(Context& ui) {
  const Phase phase = ui.session().view().progress.phase;
  const bool over = phase == Phase::RoundOver || phase == Phase::MatchOver;
  if (ui.hosts_server() || !ui.link.online() || over || !at_risk(ui.session())) return ui.quit();
  ui.ask_to_quit("Quit in mid-round?");
}

void GameScreen::steer(Context& ui, Key key, Tick not_before) {
  Session& session = ui.session();
  if (session.view().room.activity == Activity::Waiting) {
    lobby_page_ += sideways(key);
  } else if (!session.seat()) {
    if (sideways(key) != 0) scene_.watch_next(session.view(), std::nullopt, sideways(key));
  } else {
    turn(ui, session, key, not_before);
  }
}

void GameScreen::receive(Context& ui, const pb::ServerMessage& message) {
  if (message.has_said()) chat_.add(message.said(), ui.now());
  has_ticked_ |= message.has_delta();
  if (message.has_results()) {
    // A joiner gets those of a match that ended earlier.
    results_are_new_ |= has_ticked_ && (!results_ || results_->tick() != message.results().tick());
    results_ = message.results();
  }
  if (message.has_room()) {
    if (room_.name().empty()) ask_for_saved_look(ui);
    if (message.room().settings().mode() != room_.settings().mode()) best_ = {};
    room_ = message.room();
  }
  const pb::Leaderboard& board = message.leaderboard();
  if (message.has_leaderboard() && !board.bots() && board.mode() == room_.settings().mode()) {
    best_.answer = PersonalBest{small_int(board.own().best()), small_int(board.own().rank())};
  }
}

void GameScreen::on_snapshot(Context& ui) {
  scene_.set_shared(ui.link.players().size() > 1);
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
  if (is_private()) scene.facts.emplace_back("Private");
  if (!viewer.seat && session.view().synced) scene.facts.emplace_back("Watching");
  if (session.view().room.entry_locked) scene.facts.emplace_back("Locked");
  if (const std::vector<Session*> players = ui.link.players(); players.size() > 1)
    show_second_player(scene, *players.back());
  scene.chat = chat_.lines(ui.hidden_chat, ui.now());
  scene.lobby_page = lobby_page_;
  if (!ui.link.online() || session.stalled()) scene.lobby.clear();
  scene.hints = game_hints(ui, scene, results_.has_value());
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
    if (const std::optional<Lag> lag = session.lag()) scene.lag = describe(*lag);
  }
  if (!scene.lobby.empty()) {
    scene.link = ui.link.invite_link();
    if (ui.link.invite_is_local()) scene.banner->lines.emplace_back("The link only works locally");
  }
  return scene;
}

void GameScreen::set_hidden(Context& ui, bool hidden) {
  if (hidden == paused_while_hidden_ || (hidden && !(at_risk(ui.session()) && plays_alone(ui)))) return;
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

}  // namespace snakepit::client
