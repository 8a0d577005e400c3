#include "client/ui/screens/game.hpp"

#include <fmt/format.h>

#include "client/ui/results_table.hpp"
#include "client/ui/screen_stack.hpp"
#include "client/ui/screens/daily.hpp"
#include "client/ui/screens/keep_map.hpp"
#include "common/base/text.hpp"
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
  const auto send = [&ui, request] {
    for (Session* player : ui.link.players()) {
      if (ui.link.allow()) player->send(request);
    }
  };
  // No game starts until a host who plays is ready.
  const bool may_start_cup = !own->ready && ui.session().is_host() && ui.session().view().room.cup_game == 1;
  may_start_cup ? ask_before_discarding_cup(ui, "Get ready for a new cup", send) : send();
}

void start_now(Context& ui) {
  const auto send = [&ui] {
    pb::ClientMessage request;
    request.mutable_start();
    ui.link.send(request);
  };
  const bool starts_cup = ui.session().may(pb::ACTION_START) && ui.session().view().room.cup_game == 1;
  starts_cup ? ask_before_discarding_cup(ui, "Start a new cup", send) : send();
}

bool may_respawn(const Session& player) {
  return player.seat() && player.snake()->state == SnakeState::Dead && !player.view().traits.rounds;
}

void play_again(Context& ui) {
  for (Session* player : ui.link.players()) {
    if (may_respawn(*player) && ui.link.allow()) player->respawn();
  }
}

std::optional<PersonalBest> best_on(const std::optional<pb::Leaderboard>& board) {
  if (!board) return std::nullopt;
  return PersonalBest{small_int(board->own().best()), small_int(board->own().rank())};
}

// Otherwise a pause would be time to plan the way.
bool hides_course(const Context& ui) {
  const RoomView& room = ui.session().view().room;
  const bool over = room.activity == Activity::Waiting;
  const bool moving = room.activity == Activity::Running || room.activity == Activity::Resuming;
  return room.daily && !over && !(moving && ui.link.online());
}

void clear_course(View& view) {
  view.items.clear();
  for (int i = 0; i < view.board.area(); ++i) {
    TileView& tile = view.tiles[view.board.cell(i)];
    tile = {.snake = tile.snake};
  }
}

void keep_hidden_through_renames(HiddenChat& hidden, const pb::RoomState& before, const pb::RoomState& now) {
  for (const pb::Member& was : before.members()) {
    if (was.player() == 0 || !hidden.names.contains(was.name())) continue;
    for (const pb::Member& member : now.members()) {
      if (member.player() == was.player()) hidden.names.insert(cell_text(member.name()));
    }
  }
}

std::vector<KeyHint> game_hints(const Context& ui, const Scene& scene, bool has_results) {
  const Session& session = ui.session();
  const bool steering = scene.own && on_board(session.view().snakes[*scene.own].state) && !scene.banner;
  std::vector<KeyHint> hints;
  if (scene.in_lobby()) {
    if (scene.own) hints.push_back({"Enter", "ready"});
    if (session.may(pb::ACTION_START)) hints.push_back(ui.keys.hint(Key::Start, "start"));
  } else if (scene.banner && scene.banner->kind == Banner::Kind::GameOver) {
    hints.push_back({ui.keys.label(Key::Again, "Enter"), "play again"});
    if (scene.own && ui.link.welcome().stores()) hints.push_back(ui.keys.hint(Key::Watch, "replay"));
    if (scene.own) hints.push_back(ui.keys.hint(Key::Save, "share"));
  } else if (scene.second) {
    hints = {{"WASD", "player 1"}, {"Arrows", "player 2"}};
  } else {
    hints.push_back(steering ? KeyHint{"Arrows", "turn"} : KeyHint{"Tab", "follow"});
  }
  hints.push_back({"Esc", "menu"});
  if (session.may(pb::ACTION_CHAT))
    hints.push_back(steering ? KeyHint{"1-4", "emote"} : ui.keys.hint(Key::Chat, "chat"));
  if (scene.in_lobby()) {
    if (LookScreen::offered(ui))
      hints.push_back(ui.keys.hint(Key::Look, session.may(pb::ACTION_CHOOSE_TEAM) ? "team" : "colour"));
    hints.push_back(ui.keys.hint(Key::Players, "players"));
  } else if (session.may(pb::ACTION_PAUSE)) {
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
  switch (key) {
    case Key::Up:
    case Key::Right:
    case Key::Down:
    case Key::Left: return steer(ui, key, not_before);
    case Key::Accept:
      if (view.room.activity == Activity::Paused) return void(ui.link.set_paused(false));
      [[fallthrough]];
    case Key::Again:
      if (view.room.daily) return held && ui.session().seat() ? run_daily_course(ui) : void();
      return held ? toggle_ready(ui) : play_again(ui);
    case Key::Pause: ui.link.set_paused(view.room.activity != Activity::Paused); return;
    case Key::Start:
      if (held) start_now(ui);
      return;
    case Key::Watch:
      if (last_game_) replay_.start_last(last_game_->ended);
      return;
    case Key::Save: return share(ui);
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

void GameScreen::share(Context& ui) const {
  if (!last_game_) return;
  const RoomView& room = ui.session().view().room;
  const bool has_ghost = room.daily && board_.answer && board_.answer->own().best() > 0;
  ui.screens.push(has_ghost ? ShareScreen::of_daily(*board_.answer)
                            : ShareScreen::of_last_game(room, last_game_->score, last_game_->ended));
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
  if (message.has_said() && message.said().say().text() == unconfirmed_line_) unconfirmed_line_.clear();
  if (message.has_maps()) save_kept_map(ui, message.maps());
  has_ticked_ |= message.has_delta();
  replay_.receive(ui, message);
  race_.receive(message, room_.daily().day());
  if (message.has_results() && !room_.has_daily()) {
    // A joiner gets those of a match that ended earlier.
    const bool another_match = !results_ || results_->tick() != message.results().tick();
    results_are_new_ |= has_ticked_ && another_match;
    if (another_match) agreed_to_lose_cup_ = false;
    results_ = message.results();
  }
  if (message.has_room()) {
    if (room_.name().empty()) ask_for_saved_look(ui);
    if (leaderboard_of(message.room()) != leaderboard_of(room_)) board_ = {};
    keep_hidden_through_renames(ui.hidden_chat, room_, message.room());
    room_ = message.room();
  }
  const pb::Leaderboard& board = message.leaderboard();
  if (message.has_leaderboard() && !board.bots() && board.mode() == leaderboard_of(room_)) {
    board_.answer = board;
    if (room_.has_daily() && ui.options.draws_ghosts) race_.choose(board, ui.link.challenge());
  }
}

void GameScreen::refused(const Arrival& error) {
  replay_.refused(error);
  race_.refused(error);
  if (error.request == pb::ClientMessage::kSay && draft_.empty())
    draft_ = std::exchange(unconfirmed_line_, {});
  if (error.request == pb::ClientMessage::kConfigure) agreed_to_lose_cup_ = false;
}

bool GameScreen::send_draft(Context& ui) {
  pb::ClientMessage request;
  request.mutable_say()->set_text(std::string(trim_spaces(draft_)));
  if (!request.say().text().empty() && !ui.link.send(request)) return false;
  unconfirmed_line_ = request.say().text();
  draft_.clear();
  return true;
}

bool GameScreen::cup_has_points(const Context& ui) const {
  if (!results_ || results_->cup_standings().empty()) return false;
  const auto& modes = room_.settings().cup();
  if (!std::equal(modes.begin(), modes.end(), results_->cup_modes().begin(), results_->cup_modes().end()))
    return false;
  const View& view = ui.session().view();
  const bool finished =
      results_->cup_game() == results_->cup_games() && view.room.activity == Activity::Waiting;
  return finished || view.room.cup_game > 1 || view.progress.phase == Phase::MatchOver;
}

void GameScreen::on_snapshot(Context& ui) {
  scene_.set_shared(ui.link.players().size() > 1);
  if (scene_.on_snapshot(ui.session().view(), ui.session().seat(), best_on(board_.answer), ui.now()))
    board_.refresh();
  note_last_game(ui.session());
}

// In a mode with rounds, a game is over only when the round is.
void GameScreen::note_last_game(const Session& session) {
  const View& view = session.view();
  if (!session.seat()) return;
  const SnakeView& own = *session.snake();
  const bool over = view.progress.phase == Phase::RoundOver || view.progress.phase == Phase::MatchOver;
  if (!over && on_board(own.state)) {
    last_game_.reset();
    last_played_ = view.tick;
  } else if (last_played_ && (over || !view.traits.rounds)) {
    last_game_ = {own.score, *std::exchange(last_played_, std::nullopt)};
  }
}

void GameScreen::follow_server(Context& ui) {
  if (ui.link.welcome().stores() && ui.session().seat() && !room_.name().empty())
    board_.poll(ui.link, leaderboard_query(leaderboard_of(room_), false));
  race_.update(ui.link);
  if (!hides_course(ui)) return without_course_.reset();
  without_course_ = ui.session().view();
  clear_course(*without_course_);
}

Scene GameScreen::scene(const Context& ui) const {
  const Session& session = ui.session();
  const ServerClock& clock = session.server_clock();
  Viewer viewer{.seat = session.seat(),
                .may_start = session.may(pb::ACTION_START),
                .may_resume = session.may(pb::ACTION_RESUME),
                .returns_to_lobby = room_.settings().hold(),
                .best = best_on(board_.answer)};
  if (board_.answer && board_.answer->has_daily())
    viewer.attempts_left = small_int(board_.answer->daily().attempts_left());
  viewer.keys = {ui.keys.label(Key::Again, "Enter"), ui.keys.label(Key::Pause, "Enter"),
                 ui.keys.label(Key::Start, "Esc")};
  if (clock.known())
    viewer.until = std::min<Duration>(clock.local(session.view().room.until) - ui.now(), Seconds(99));
  Scene scene = scene_.scene(without_course_ ? *without_course_ : session.view(), viewer, ui.now());
  if (!without_course_) scene.ghosts = race_.ghosts();
  if (is_private()) scene.facts.emplace_back("Private");
  if (!viewer.seat && session.view().synced) scene.facts.emplace_back("Watching");
  const pb::Permissions& permissions = session.permissions();
  if (const auto watchers = permissions.watchers_size() + std::int64_t{permissions.other_watchers()};
      watchers > 0)
    scene.facts.push_back(fmt::format("{} watching", watchers));
  if (session.view().room.entry_locked) scene.facts.emplace_back("Locked");
  if (const std::vector<Session*> players = ui.link.players(); players.size() > 1)
    show_second_player(scene, *players.back());
  scene.chat = chat_.lines(ui.hidden_chat, ui.now());
  scene.lobby_page = lobby_page_;
  if (!ui.link.online()) {
    scene.banner = {Banner::Kind::Reconnecting,
                    "Reconnecting...",
                    {session.problem(), "Trying again for a minute."},
                    "Press Esc for the menu"};
    scene.alert.reset();
  } else if (session.stalled()) {
    scene.banner = {Banner::Kind::Stalled,
                    "The game stands still",
                    {"The server cannot save just now."},
                    "Play goes on by itself"};
    scene.alert.reset();
  } else if (clock.known()) {
    scene.ping = std::chrono::round<Millis>(clock.round_trip());
    if (const std::optional<Lag> lag = session.lag()) scene.lag = describe(*lag);
  }
  scene.hints = game_hints(ui, scene, results_.has_value());
  if (scene.in_lobby()) {
    scene.link = ui.link.invite_link();
    scene.code = session.room_code();
    if (cup_has_points(ui)) scene.banner->lines.push_back(cup_leaders_line(*results_));
    if (ui.link.invite_is_local()) scene.banner->lines.emplace_back("The link works only on this machine");
  }
  return scene;
}

void GameScreen::set_hidden(Context& ui, bool hidden) {
  if (hidden == paused_while_hidden_) return;
  if (hidden && !(at_risk(ui.session()) && nobody_else(ui) && ui.session().may(pb::ACTION_PAUSE))) return;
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
