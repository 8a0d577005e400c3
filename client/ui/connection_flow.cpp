#include "client/ui/connection_flow.hpp"

#include "client/ui/screen_stack.hpp"
#include "common/base/crypto.hpp"
#include "common/base/text.hpp"

namespace snakepit::client {
namespace {

// The room that Host a game opens: a lobby with seats for a class, and a link that is easy to type. The
// name is new each time, because the store may still hold the last room, with its match, lock and bans.
pb::Join hosted_room() {
  pb::Join request;
  request.set_room("party-" + to_hex(random_bytes(2)));
  request.mutable_settings()->set_hold(true);
  request.mutable_settings()->set_seats(32);
  return request;
}

pb::Join join_of(const Launch& launch) {
  pb::Join request;
  request.set_room(launch.room);
  request.set_watch(launch.watch);
  request.set_password(launch.access.room_password);
  if (launch.settings) *request.mutable_settings() = *launch.settings;
  if (launch.server) add_room_of(*launch.server, request);
  return request;
}

}  // namespace

void ConnectionFlow::start(const Launch& launch) {
  ui_.link.configure(launch);
  offers_own_server_ = !launch.server && ui_.options.start_server;
  std::string wanted = launch.name;
  // A guest's secret is lost at exit, and so is every name that it has claimed.
  if (wanted.empty())
    wanted = ui_.link.guest() ? "guest-" + to_hex(random_bytes(3)) : ui_.options.setting("name");
  if (wanted.empty()) wanted = ui_.options.default_name;
  const CheckedName checked = check_name(wanted, kPlayerNameLimit);
  ui_.link.set_name(checked.name);
  if (launch.joins()) launch_join_ = join_of(launch);
  launch_address_ = ui_.link.server().address;
  if (!checked.name.empty() || launch.watch) return connect(ui_);
  type_into(ui_.screens.push(NameScreen{}).name, wanted);
  if (!wanted.empty()) ui_.notify("The name " + checked.problem);
}

void ConnectionFlow::on_message(const pb::ServerMessage& message, const Arrival& arrival) {
  if (message.has_welcome() && ui_.link.welcomes() == 1) on_first_welcome();
  if (message.has_joined() && ui_.session().in_room()) on_joined();
  if (message.has_error() && !message.error().closing()) on_error(message.error(), arrival);
}

void ConnectionFlow::update() {
  if (ui_.link.session() != nullptr && ui_.session().link() == Link::Ended) on_session_ended();
}

void ConnectionFlow::cancel_join() {
  ui_.link.leave();
  launch_join_.reset();
  TitleScreen::show(ui_);
}

void ConnectionFlow::on_first_welcome() {
  try {
    ui_.link.guest() ? ui_.notify("You are a guest: your name is yours only until you quit.")
                     : ui_.link.remember();
  } catch (const std::runtime_error& error) {
    ui_.notify(error.what());
  }
  std::optional<pb::Join> request = ui_.link.take_linked_room();
  // An invite key must not go to another server.
  if (request ||
      (launch_join_ && !launch_join_->invite_key().empty() && ui_.link.server().address != launch_address_))
    launch_join_.reset();
  if (launch_join_) request = launch_join_;
  if (!request && ui_.hosts_server()) request = hosted_room();
  offers_own_server_ = false;
  request ? ui_.link.join(*request) : TitleScreen::show(ui_);
}

void ConnectionFlow::on_joined() {
  const std::optional<pb::Join> request = ui_.link.take_pending_join();
  if (!request) return;  // Rejoined after a reconnection.
  launch_join_.reset();
  ui_.notice = {};
  TitleScreen::show(ui_);
  ui_.screens.push(GameScreen(request->settings()));
}

void ConnectionFlow::on_error(const pb::Error& error, const Arrival& arrival) {
  // Another player took that look first. The snake keeps the one that it has.
  if (arrival.request == pb::ClientMessage::kLook) return;
  ui_.notify(error_text(error.message()), Seconds(arrival.request == pb::ClientMessage::kSay ? 3 : 8));
  auto* game = ui_.screens.find<GameScreen>();
  std::optional<RoomForm> form = game != nullptr && arrival.request == pb::ClientMessage::kConfigure
                                     ? game->take_submitted_form()
                                     : std::nullopt;
  if (form && error.code() == pb::ERROR_CODE_BAD_SETTINGS) ui_.screens.push(RoomFormScreen{std::move(*form)});
  if (!error.outside()) return;

  ui_.link.drop_second_player();
  const bool from_command_line = std::exchange(launch_join_, std::nullopt).has_value();
  const std::optional<pb::Join> refused = ui_.link.take_pending_join();
  // A refused Join leaves its form or list open.
  if (!refused || ui_.screens.find<TitleScreen>() == nullptr) TitleScreen::show(ui_);
  if (refused && error.code() == pb::ERROR_CODE_WRONG_PASSWORD) {
    ui_.screens.top_id() == Screen::RoomForm
        ? ui_.notify("A private room has that name already. Choose another.")
        : RoomEntryScreen::ask_password(ui_, *refused);
  } else if (refused && refused->existing_only() && !refused->watch() &&
             error.code() == pb::ERROR_CODE_NO_SUCH_ROOM) {
    ui_.notice = {};
    ui_.screens.push(NewRoomScreen{*refused});
  } else if (from_command_line && ui_.options.exit_on_failure) {
    ui_.exit = Exit{1, ui_.notice.text};
  }
}

void ConnectionFlow::on_session_ended() {
  const pb::ErrorCode code = ui_.session().problem_code();
  ui_.notify(ui_.session().problem());
  const ServerLink::Typed typed = ui_.link.disconnect();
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
