// An App on a fake clock, whose server is the test.
#pragma once

#include <algorithm>

#include "client/app/app_options.hpp"
#include "client/session/session.hpp"
#include "client/ui/app.hpp"
#include "tests/client/session/fake_room.hpp"
#include "tests/support/scratch.hpp"

namespace snakepit::client {

class TestApp {
 public:
  Scratch folder;
  Time now = Time(Seconds(1000));
  std::string login = "Ada";
  bool exit_on_failure = true;
  StartServer start_server;
  Address dialled;
  bool encrypted = false;
  Session* session = nullptr;
  std::vector<pb::ClientMessage> sent;
  FakeRoom room;

  App* operator->() { return app_.get(); }
  App& operator*() { return *app_; }
  void close() { app_.reset(); }

  void start(const Launch& launch = {}) {
    const Dial dial = [this](const Destination& server, Session& dialling) {
      dialled = server.address;
      encrypted = server.trust != nullptr;
      session = &dialling;
      session->start_at(server.address);
      open();
      return nullptr;
    };
    AppOptions options =
        launch.kiosk ? kiosk_options(dial, "", "") : app_options(dial, Profile(folder.path()));
    if (!launch.kiosk) options.replay_folder = folder / "replays";
    if (!launch.kiosk) options.results_folder = folder / "results";
    if (!launch.kiosk) options.map_folder = folder / "maps";
    options.start_server = start_server;
    options.offers_second_player = options.draws_ghosts = true;
    options.default_name = login;
    options.exit_on_failure = exit_on_failure;
    options.now = [this] { return now; };
    app_ = std::make_unique<App>(launch, std::move(options));
  }

  void open() {
    session->opened([this](std::string_view bytes) {
      std::string_view payload;
      take_frame(bytes, kMaxClientFrameBytes, payload);
      parse(payload, sent.emplace_back());
    });
  }

  void hear(const pb::ServerMessage& message) {
    if (!session->received(frame(message))) session->closed("");
    app_->update();
  }

  void pass(Duration time) {
    now += time;
    app_->update();
  }

  void welcome() {
    pb::ServerMessage message;
    message.mutable_welcome()->set_name(session->identity().name);
    message.mutable_welcome()->set_player(session->identity().player != 0 ? session->identity().player : 7);
    message.mutable_welcome()->set_stores(true);
    message.mutable_welcome()->add_maps("garden");
    for (const char* mode : {"classic", "wrap", "duel"})
      message.mutable_welcome()->add_modes()->set_name(mode);
    message.mutable_welcome()->mutable_modes(2)->set_rounds(true);
    hear(message);
  }

  void seat_in_room(SeatId seat = 0) {
    pb::ServerMessage message;
    message.mutable_joined()->set_room("den");
    message.mutable_joined()->set_seat(seat);
    message.mutable_joined()->set_code("K7MQ-4XPA");
    for (const pb::ServerMessage& each : {message, room.room(), room.keyframe()}) hear(each);
    if (room.state.host() != session->identity().name)
      return permit(pb::ROLE_GUEST, {pb::ACTION_PLAY, pb::ACTION_CHAT, pb::ACTION_PAUSE});
    const bool held = room.state.activity() == pb::ACTIVITY_WAITING;
    permit(pb::ROLE_OWNER, {pb::ACTION_PLAY, pb::ACTION_CHAT, held ? pb::ACTION_START : pb::ACTION_PAUSE,
                            pb::ACTION_CONFIGURE, pb::ACTION_MODERATE, pb::ACTION_CLOSE});
  }

  void permit(pb::Role role, const std::vector<pb::Action>& actions) {
    pb::ServerMessage message;
    message.mutable_permissions()->set_role(role);
    for (const pb::Action action : actions) message.mutable_permissions()->add_actions(action);
    hear(message);
  }

  // A default message if none of that type was sent.
  const pb::ClientMessage& last(pb::ClientMessage::BodyCase body) const {
    const auto found = std::find_if(sent.rbegin(), sent.rend(),
                                    [&](const auto& message) { return message.body_case() == body; });
    return found != sent.rend() ? *found : pb::ClientMessage::default_instance();
  }

  // The first cell of each row.
  std::vector<std::string> labels() const {
    std::vector<std::string> all;
    for (const Row& row : app_->menu().rows) all.push_back(row.cells.front());
    return all;
  }

  void start_at_title() {
    start();
    welcome();
  }

  void start_in_game() {
    start({.room = "den"});
    welcome();
    seat_in_room();
  }

  // Codes up to NAME_TAKEN close the connection, and so does a Hello's wrong password. No answer to an
  // Account does.
  void refuse(pb::ErrorCode code, const std::string& sentence, bool outside = false) {
    pb::ServerMessage message;
    message.mutable_error()->set_code(code);
    message.mutable_error()->set_message(sentence);
    const bool about_account = !sent.empty() && sent.back().has_account();
    message.mutable_error()->set_closing(
        !about_account &&
        (code <= pb::ERROR_CODE_NAME_TAKEN || (code >= pb::ERROR_CODE_WRONG_PASSWORD && !outside)));
    message.mutable_error()->set_outside(outside);
    if (!outside && !sent.empty()) message.set_request_id(sent.back().request_id());
    hear(message);
  }

  void type(std::string_view ascii) {
    for (const char& character : ascii) app_->type({&character, 1});
  }

  // Goes down the menu to the row with that label, and presses a key there.
  void choose(std::string_view label, Key key = Key::Accept) {
    for (std::size_t tries = app_->menu().rows.size(); selected().front() != label; --tries) {
      if (tries == 0) throw std::runtime_error("no row says " + std::string(label));
      app_->press(Key::Down);
    }
    app_->press(key);
    app_->update();
  }

  std::vector<std::string> selected() const {
    const Menu menu = app_->menu();
    return menu.rows.at(menu.selected).cells;
  }

  std::ptrdiff_t count(pb::ClientMessage::BodyCase body) const {
    return std::count_if(sent.begin(), sent.end(),
                         [&](const auto& message) { return message.body_case() == body; });
  }

  Scene scene() const { return app_->scene().value_or(Scene{}); }
  Banner banner() const { return scene().banner.value_or(Banner{}); }
  Exit exit() const { return app_->exit().value_or(Exit{-1}); }

 private:
  std::unique_ptr<App> app_;
};

}  // namespace snakepit::client
