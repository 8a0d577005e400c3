// An App's dealings with the server: connecting, asking, and taking in the answers.
#include <fmt/core.h>

#include "client/ui/app_state.hpp"
#include "common/base/text.hpp"
#include "common/protocol/convert.hpp"

namespace snakepit::client {
namespace {

constexpr Duration kRoomListPeriod = Seconds(2);
constexpr std::uint32_t kLeaderboardRows = 50;
constexpr std::size_t kMaxNoticeBytes = 400;

// Its value in the profile is "on", "off", or the file of the authority.
std::string tls_key(const Address& address) { return "tls " + ascii_lower(to_string(address)); }

void remember_tls(const AppState& app) {
  const std::string key = tls_key(app.server.address);
  const std::string& ca_file = app.access.ca_file;
  if (app.server.trust) {
    app.options.profile.set(key, ca_file.empty() ? "on" : std::filesystem::absolute(ca_file).string());
  } else if (!app.options.profile.get(key).empty()) {
    app.options.profile.set(key, "off");
  }
}

void remember(AppState& app) {
  try {
    if (!app.name.empty()) app.options.profile.set("name", app.name);
    remember_tls(app);
    app.options.profile.set("server", to_string(app.server.address));
  } catch (const std::runtime_error& error) {
    app.tell(error.what());
  }
}

void take_welcome(AppState& app) {
  // What was asked of the last connection will not be answered.
  app.list_due = app.best_due = app.chunk_due = true;
  if (std::exchange(app.welcomed, true)) return;
  app.address_typed = app.password_typed = false;
  remember(app);
  app.launch_join ? join(app, *app.launch_join) : app.go(Screen::Title);
}

void take_joined(AppState& app) {
  if (!app.in_room() || !std::exchange(app.joining, false)) return;
  app.launch_join.reset();
  app.notice.clear();
  app.builder = {};
  app.room_settings.Clear();
  app.replay.reset();
  app.download.reset();
  app.paused_for_menu = false;
  app.go(Screen::Game);
}

void take_room(AppState& app, const pb::RoomState& room) {
  if (room.settings().mode() != app.room_settings.mode()) {
    app.builder.set_best(std::nullopt);
    app.best_due = true;
  }
  app.room_settings = room.settings();
  app.room_locked = room.locked();
}

void take_locked_door(AppState& app) {
  app.launch_join.reset();
  app.joining = false;
  if (app.screen() == Screen::RoomForm)
    return app.tell("A private room has that name already. Choose another.");
  if (app.screen() == Screen::Connecting) app.go(Screen::Title);
  ask_for_room(app, app.last_join);
}

void take_error(AppState& app, const pb::Error& error) {
  if (error.closing()) return;
  app.tell(printable(std::string_view(error.message()).substr(0, kMaxNoticeBytes)));
  app.download.reset();
  if (std::exchange(app.configuring, false) && error.code() == pb::ERROR_CODE_BAD_SETTINGS) {
    app.open(Screen::RoomForm);
  }
  if (!error.outside()) return;
  if (error.code() == pb::ERROR_CODE_WRONG_PASSWORD && app.joining) return take_locked_door(app);
  if (app.launch_join && app.options.exit_on_failure) app.exit = Exit{1, app.notice};
  app.launch_join.reset();
  // A join that is refused leaves its form or list as it was.
  if (std::exchange(app.joining, false) && app.screen() != Screen::Connecting) return;
  app.replay.reset();
  app.go(Screen::Title);
}

void take_leaderboard(AppState& app, const pb::Leaderboard& board) {
  if (!board.bots() && board.mode() == app.room_settings.mode()) {
    app.builder.set_best(PersonalBest{small_int(board.own().best()), small_int(board.own().rank())});
  }
  if (board.mode() == board_mode(app) && board.bots() == board_of_bots(app)) app.board = board;
}

void take_chunk(AppState& app, const pb::ReplayChunk& chunk) {
  try {
    if (!app.download || !app.download->take(chunk)) return;
    app.chunk_due = true;
    if (!app.download->whole()) return;
    const std::filesystem::path file = app.download->save(app.options.replay_folder);
    play_replay(app, file);
    app.tell("Saved as " + printable(file.string()));
  } catch (const std::runtime_error& error) {
    app.tell(error.what());
  }
  app.download.reset();
}

void take_snapshot(AppState& app, const Arrival& arrival) {
  if (arrival.applied != Applied::Delta && arrival.applied != Applied::Keyframe) return;
  const View& view = app.session->view();
  app.best_due |= app.builder.follow(view, app.session->seat(), app.now());
  if (app.on_snapshot && !app.replay) app.on_snapshot(view, arrival.applied == Applied::Delta);
}

void take_message(AppState& app, const pb::ServerMessage& message, const Arrival& arrival) {
  switch (message.body_case()) {
    case pb::ServerMessage::kWelcome: return take_welcome(app);
    case pb::ServerMessage::kJoined: return take_joined(app);
    case pb::ServerMessage::kRoom: return take_room(app, message.room());
    case pb::ServerMessage::kError: return take_error(app, message.error());
    case pb::ServerMessage::kRooms: app.rooms = message.rooms(); return;
    case pb::ServerMessage::kReplays: app.replays = message.replays(); return;
    case pb::ServerMessage::kLeaderboard: return take_leaderboard(app, message.leaderboard());
    case pb::ServerMessage::kReplayChunk: return take_chunk(app, message.replay_chunk());
    default: return take_snapshot(app, arrival);
  }
}

void give_up_link(AppState& app) {
  const pb::ErrorCode code = app.session->problem_code();
  const bool bad_name = code == pb::ERROR_CODE_NAME_TAKEN || code == pb::ERROR_CODE_BAD_NAME;
  app.tell(app.session->problem());
  app.connection.reset();
  app.session.reset();
  app.replay.reset();
  app.download.reset();
  app.entry = bad_name ? app.name : to_string(app.server.address);
  app.go(bad_name ? Screen::NameEntry : Screen::AddressEntry);
  const bool exits = !app.address_typed && app.options.exit_on_failure;
  // After many wrong passwords, a server says to wait before the next.
  const bool too_soon = std::exchange(app.password_typed, false) && code == pb::ERROR_CODE_UNAVAILABLE;
  if (code == pb::ERROR_CODE_WRONG_PASSWORD || too_soon) {
    if (app.server.password.empty()) app.notice.clear();
    app.password_entry.clear();
    exits ? app.go(Screen::PasswordEntry) : app.open(Screen::PasswordEntry);
  } else if (exits && !bad_name) {
    app.exit = Exit{1, app.notice};
  }
}

bool ask_for_board(AppState& app, const std::string& mode, bool bots) {
  pb::ClientMessage message;
  message.mutable_get_leaderboard()->set_mode(mode);
  message.mutable_get_leaderboard()->set_bots(bots);
  message.mutable_get_leaderboard()->set_limit(kLeaderboardRows);
  return request(app, message, Allowance::kListCost);
}

void ask_what_is_due(AppState& app) {
  pb::ClientMessage message;
  if (app.screen() == Screen::Title && app.now() >= app.rooms_due) {
    message.mutable_list_rooms();
    if (request(app, message, Allowance::kListCost)) app.rooms_due = app.now() + kRoomListPeriod;
  }
  if (!app.session->welcome().stores()) return;
  if (app.list_due && app.screen() == Screen::Leaderboard) {
    app.list_due = !ask_for_board(app, board_mode(app), board_of_bots(app));
  } else if (app.list_due && app.screen() == Screen::Replays) {
    message.mutable_list_replays();
    app.list_due = !request(app, message, Allowance::kListCost);
  }
  if (app.best_due && app.session->seat())
    app.best_due = !ask_for_board(app, app.room_settings.mode(), false);
  if (app.chunk_due && app.download) {
    app.chunk_due = !request(app, app.download->next_request(), Allowance::kListCost);
  }
}

}  // namespace

void recall_tls(const AppState& app, const Address& address, Access& access) {
  const std::string before = app.options.profile.get(tls_key(address));
  if (before.empty() || ascii_lower(before) == "off") return;
  if (!access.tls) access.tls = true;
  if (access.ca_file.empty() && ascii_lower(before) != "on") access.ca_file = before;
}

void choose_server(AppState& app, const Address& address, Access access) {
  app.server = destination_of(address, access);
  app.access = std::move(access);
  // Only the user turns TLS off: the next server that is typed starts with it on.
  app.tls_entry = app.server.trust ? std::optional(true) : std::nullopt;
}

void connect(AppState& app) {
  app.connection.reset();
  app.session = std::make_unique<Session>(
      Identity{.name = app.name, .secret = app.secret, .password = app.server.password},
      SessionOptions{.now = app.options.now});
  app.session->on_message = [&app](const pb::ServerMessage& message, const Arrival& arrival) {
    take_message(app, message, arrival);
  };
  app.welcomed = app.joining = false;
  app.rooms.reset();
  app.rooms_due = {};
  app.quick_mode = app.board_index = 0;
  app.notice.clear();
  app.go(Screen::Connecting);
  app.connection = app.options.dial(app.server, *app.session);
}

void tend_link(AppState& app) {
  if (app.session->link() == Link::Ended) return give_up_link(app);
  if (app.online()) ask_what_is_due(app);
}

bool request(AppState& app, const pb::ClientMessage& message, int cost) {
  if (!app.online() || !app.allowance.spend(cost, app.now())) return false;
  app.session->send(message);
  return true;
}

void join(AppState& app, const pb::Join& join) {
  if (app.joining || !app.allowance.spend(Allowance::kListCost + 1, app.now())) return;
  app.joining = true;
  app.sent_settings = join.settings();
  app.last_join = join;
  app.session->join(join);
}

void leave(AppState& app) {
  app.session->leave();
  app.launch_join.reset();
  app.joining = app.configuring = app.paused_for_menu = false;
  app.rooms_due = app.now() + Millis(100);
  app.rooms.reset();
  app.go(Screen::Title);
}

std::string board_mode(const AppState& app) {
  const auto& modes = app.session->welcome().modes();
  return modes.empty() ? "" : modes[static_cast<int>(app.board_index) % modes.size()].name();
}

bool board_of_bots(const AppState& app) {
  return static_cast<int>(app.board_index) >= app.session->welcome().modes_size();
}

}  // namespace snakepit::client
