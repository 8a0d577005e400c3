#include "client/ui/connection_flow.hpp"

#include <fmt/format.h>

#include "client/ui/screen_stack.hpp"
#include "common/base/text.hpp"

namespace snakepit::client {
namespace {

// The room that Host a game opens: a lobby with seats for a class, and a link that is easy to type. A player
// gets the same room each time, so its link and its cup outlast the program.
pb::Join hosted_room(std::uint64_t player) {
  pb::Join request;
  request.set_room(fmt::format("party-{:04x}", player & 0xffff));
  request.mutable_settings()->set_hold(true);
  request.mutable_settings()->set_seats(32);
  return request;
}

pb::Join join_of(const Launch& launch) {
  pb::Join request;
  request.set_room(launch.room);
  request.set_daily(launch.daily);
  if (!launch.daily) try_as_code(request);
  request.set_watch(launch.watch);
  request.set_password(launch.access.room_password);
  if (launch.settings) *request.mutable_settings() = *launch.settings;
  if (launch.server) add_room_of(*launch.server, request);
  return request;
}

// Each of these opens a private room, so it must not be sent to someone else's server.
bool has_credentials(const pb::Join& request) {
  return !request.invite_key().empty() || !request.password().empty() || !request.code().empty();
}

}  // namespace

void ConnectionFlow::start(const Launch& launch) {
  ui_.link.configure(launch);
  offers_own_server_ = !launch.server && ui_.options.start_server;
  std::string wanted = launch.name;
  // A guest's secret is lost at exit, and so is every name that it has claimed.
  if (wanted.empty()) wanted = ui_.link.guest() ? made_up_name() : ui_.options.setting("name");
  if (wanted.empty()) wanted = ui_.options.default_name;
  const CheckedName checked = check_name(wanted, kPlayerNameLimit);
  launch.name.empty() ? ui_.link.set_default_name(checked.name) : ui_.link.choose_name(checked.name);
  if (launch.joins()) launch_join_ = join_of(launch);
  launch_address_ = ui_.link.server().address;
  if (!checked.name.empty() || launch.watch) return connect(ui_);
  type_into(ui_.screens.push(NameScreen{}).name, wanted);
  if (!wanted.empty()) ui_.notify("The name " + checked.problem);
}

void ConnectionFlow::on_message(const pb::ServerMessage& message, const Arrival& arrival) {
  if (message.has_welcome() && ui_.link.welcomes() == 1) on_first_welcome();
  if (message.has_identity()) on_identity(message.identity(), arrival);
  if (message.has_notice())
    ui_.notify(printable(message.notice().text().substr(0, kMaxChatBytes)), Seconds(20));
  if (message.has_joined() || ui_.last_lines.size() > kMaxSeats) ui_.last_lines.clear();
  if (message.said().say().has_text()) ui_.last_lines[cell_text(message.said().name())] = message.said();
  if (message.has_joined() && ui_.session().in_room()) on_joined();
  if (message.has_error() && !message.error().closing()) on_error(message.error(), arrival);
}

void ConnectionFlow::update() {
  if (after_message_) std::exchange(after_message_, nullptr)();
  if (ui_.link.session() != nullptr && ui_.session().link() == Link::Ended) on_session_ended();
}

void ConnectionFlow::cancel_join() {
  ui_.link.leave();
  launch_join_.reset();
  ui_.joins_to_close = false;
  TitleScreen::show(ui_);
}

void ConnectionFlow::remember() {
  try {
    if (!ui_.link.guest()) ui_.link.remember();
  } catch (const std::runtime_error& error) {
    ui_.notify(error.what());
  }
}

void ConnectionFlow::on_identity(const pb::Identity& player, const Arrival& arrival) {
  const bool asked = arrival.request == pb::ClientMessage::kAccount;
  const bool redeemed = player.player() != ui_.session().identity().player;
  if (redeemed && !asked) return;
  if (redeemed) ui_.link.become(player);
  const auto say_who = [this] { ui_.notify(fmt::format("You are {} now.", ui_.link.name()), Seconds(4)); };
  say_who();
  remember();
  if (asked && ui_.screens.top_id() == Screen::Account) ui_.screens.pop();
  if (!redeemed) return;
  after_message_ = [this, say_who] {
    connect(ui_);
    say_who();
  };
}

void ConnectionFlow::on_first_welcome() {
  if (!ui_.link.code().empty()) return redeem_code(ui_, ui_.link.code());
  if (ui_.link.guest()) ui_.notify("You are a guest: your name is yours only until you quit.");
  remember();
  std::optional<pb::Join> request = ui_.link.take_linked_room();
  const bool other_server = ui_.link.server().address != launch_address_ && !ui_.link.local_server();
  if (request || (launch_join_ && other_server && has_credentials(*launch_join_))) launch_join_.reset();
  if (launch_join_) request = launch_join_;
  if (!request && ui_.hosts_server()) request = hosted_room(ui_.link.welcome().player());
  offers_own_server_ = false;
  request ? void(ui_.link.join(*request)) : TitleScreen::show(ui_);
}

void ConnectionFlow::on_joined() {
  const std::optional<pb::Join> request = ui_.link.take_pending_join();
  if (!request) return;  // Rejoined after a reconnection.
  launch_join_.reset();
  ui_.notice = {};
  TitleScreen::show(ui_);
  if (request->daily()) ui_.daily_room = request->room();
  ui_.screens.push(GameScreen(request->settings()));
  if (std::exchange(ui_.joins_to_close, false)) ask_to_close_room(ui_, [this] { leave_room(ui_); });
}

void ConnectionFlow::on_error(const pb::Error& error, const Arrival& arrival) {
  // Another player took that look first. The snake keeps the one that it has.
  if (arrival.request == pb::ClientMessage::kLook) return;
  if (!ui_.link.code().empty()) {
    after_message_ = [this] {
      ui_.screens.reset(NameScreen{ui_.link.name(), ui_.link.code()});
      ui_.screens.top().row = 1;
      ui_.link.disconnect();
    };
  }
  ui_.notify(error_text(error.message()), Seconds(arrival.request == pb::ClientMessage::kSay ? 3 : 8));
  auto* game = ui_.screens.find<GameScreen>();
  std::optional<RoomForm> form = game != nullptr && arrival.request == pb::ClientMessage::kConfigure
                                     ? game->take_submitted_form()
                                     : std::nullopt;
  if (form && error.code() == pb::ERROR_CODE_BAD_SETTINGS) ui_.screens.push(RoomFormScreen{std::move(*form)});
  if (!error.outside()) return;

  ui_.link.drop_second_player();
  const bool from_command_line = std::exchange(launch_join_, std::nullopt).has_value();
  ui_.joins_to_close = false;
  const bool refused = ui_.link.take_pending_join().has_value();
  pb::Join request = ui_.session().room_request();
  request.clear_redirects();
  request.clear_token();
  // A refused Join leaves its form or list open.
  if (!refused || game != nullptr || ui_.screens.find<TitleScreen>() == nullptr) TitleScreen::show(ui_);
  if (error.code() == pb::ERROR_CODE_SEAT_IN_USE) {
    offer_to_take_over(ui_, request);
  } else if (refused && error.code() == pb::ERROR_CODE_WRONG_PASSWORD) {
    ui_.screens.top_id() == Screen::RoomForm
        ? ui_.notify("A private room has that name already. Choose another.")
        : RoomEntryScreen::ask_password(ui_, request);
  } else if (refused && request.existing_only() && !request.watch() &&
             error.code() == pb::ERROR_CODE_NO_SUCH_ROOM) {
    offer_to_make_room(ui_, request);
  } else if (from_command_line && ui_.options.exit_on_failure) {
    ui_.exit = Exit{1, ui_.notice.text};
  }
}

void ConnectionFlow::on_session_ended() {
  const pb::ErrorCode code = ui_.session().problem_code();
  ui_.notify(ui_.session().problem());
  const ServerLink::Typed typed = ui_.link.disconnect();
  ui_.joins_to_close = false;
  if (code == pb::ERROR_CODE_NAME_TAKEN || code == pb::ERROR_CODE_BAD_NAME)
    return ui_.screens.reset(NameScreen{ui_.link.name()});

  ui_.screens.reset(AddressScreen(ui_.link.server()));
  const bool exits = !typed.address && ui_.options.exit_on_failure;
  if (code == pb::ERROR_CODE_WRONG_PASSWORD || (typed.password && code == pb::ERROR_CODE_UNAVAILABLE)) {
    // After many wrong passwords, the server answers UNAVAILABLE for a while.
    if (ui_.link.server().password.empty()) ui_.notice = {};
    if (exits) ui_.screens.pop();
    ui_.screens.push(PasswordScreen{});
  } else if (offers_own_server_ && !typed.address && code == pb::ERROR_CODE_UNSPECIFIED) {
    ui_.screens.reset(NoServerScreen{std::exchange(ui_.notice, {}).text});
  } else if (exits) {
    ui_.exit = Exit{1, ui_.notice.text};
  }
}

}  // namespace snakepit::client
