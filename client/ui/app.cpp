#include "client/ui/app.hpp"

#include <fmt/format.h>

#include "client/ui/legend.hpp"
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

void drop_unbound(std::vector<KeyHint>& hints) {
  std::erase_if(hints, [](const KeyHint& hint) { return hint.keys.empty(); });
}

// The row with the page's id, or else the last selectable row up to the page's index.
std::size_t selected_row(const std::vector<Row>& rows, const ScreenStack::Page& page) {
  std::size_t selected = 0;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    if (!page.row_id.empty() && rows[row].id == page.row_id) return row;
    if (rows[row].selectable() && (row <= page.row || !rows[selected].selectable())) selected = row;
  }
  return selected;
}

}  // namespace

// Passes keys and messages to the screens, and changes screens when the connection or the room changes.
class App::Impl {
 public:
  explicit Impl(AppOptions app_options) : options(std::move(app_options)) {
    link.on_message = [this](const auto& message, const Arrival& arrival) { receive(message, arrival); };
  }

  void start(const Launch& launch) {
    kiosk_ = launch.kiosk;
    if (launch.replay) return ReplayScreen::open(ui, ReplayPlayer::from_file(*launch.replay));
    link.configure(launch);
    ui.hidden_chat.all = ascii_lower(options.setting("chat")) == "off";
    offers_own_server_ = !launch.server && options.start_server;
    std::string wanted = launch.name;
    // A guest's secret is lost at exit, and so is every name that it has claimed.
    if (wanted.empty()) wanted = link.guest() ? "guest-" + to_hex(random_bytes(3)) : options.setting("name");
    if (wanted.empty()) wanted = options.default_name;
    const CheckedName checked = check_name(wanted, kPlayerNameLimit);
    link.set_name(checked.name);
    if (launch.joins()) launch_join_ = join_of(launch);
    launch_address_ = link.server().address;
    if (!checked.name.empty() || launch.watch) return connect(ui);
    type_into(screens.push(NameScreen{}).name, wanted);
    if (!wanted.empty()) ui.notify("The name " + checked.problem);
  }

  Menu menu() {
    Menu result;
    std::visit(
        [&](auto& screen) {
          if constexpr (requires { screen.menu(ui); }) result = screen.menu(ui);
        },
        screens.top().screen);
    result.selected = selected_row(result.rows, screens.top());
    drop_unbound(result.hints);
    return result;
  }

  void select(const Menu& shown, std::size_t row) {
    if (row >= shown.rows.size() || !shown.rows[row].selectable()) return;
    if (row != shown.selected) ui.close_quit_question();
    if (row != shown.selected && shown.rows[row].on_select) shown.rows[row].on_select();
    screens.top().row = row;
    screens.top().row_id = shown.rows[row].id;
  }

  void move_selection(int step) {
    const Menu shown = menu();
    std::size_t row = shown.selected;
    do {
      row = cycled(row, step, shown.rows.size());
    } while (row != shown.selected && !shown.rows[row].selectable());
    select(shown, row);
  }

  // Digits are emotes in a game, but a terminal cannot tell them from those of a keypad, which steer.
  std::optional<Key> key_for(std::string_view character) {
    const bool in_room = screens.top_id() == Screen::Game || screens.top_id() == Screen::Results;
    if (in_room && character.size() == 1 && !ui.keys.is_chosen(character)) {
      const int digit = character.front() - '0';
      keypad_steers |= digit == 6 || digit == 8;
      if (digit >= 1 && digit <= 4 && !(keypad_steers && digit % 2 == 0))
        return static_cast<Key>(static_cast<int>(Key::Hello) + digit - 1);
    }
    return ui.keys.key_for(character);
  }

  void press_second(Key key) {
    if (steers(key) && screens.top_id() == Screen::Results && next_match_has_begun(ui)) screens.pop();
    if (screens.top_id() != Screen::Game || !GameScreen::press_second(ui, key)) press(key);
  }

  void press(Key key) {
    if (ui.exit) return;
    last_key_at = ui.now();
    if (ui.close_quit_question() && key == Key::Accept) return void(ui.exit = Exit{});
    const auto intercepts = [&](auto& screen) {
      if constexpr (requires { screen.intercept(ui, key); }) return screen.intercept(ui, key);
      return false;
    };
    if (std::visit(intercepts, screens.top().screen)) return update_game();
    if (key == Key::Quit && screens.top_id() != Screen::Game) {
      ui.quit();
    } else if (key == Key::Help && screens.top_id() != Screen::Help) {
      screens.push(HelpScreen{});
    } else {
      std::visit(
          [&](auto& screen) {
            if constexpr (requires { screen.press(ui, key); }) {
              screen.press(ui, key);
            } else {
              press_in_menu(key);
            }
          },
          screens.top().screen);
    }
    update_game();
  }

  void update() {
    if (kiosk_) enforce(*kiosk_);
    if (link.session() != nullptr && link.session()->link() == Link::Ended) on_session_ended();
    std::visit(
        [&](auto& screen) {
          if constexpr (requires { screen.update(ui); }) screen.update(ui);
        },
        screens.top().screen);
    update_game();
  }

  AppOptions options;
  ScreenStack screens;
  ServerLink link{options};
  Context ui{options, link, screens, KeyMap(options.setting)};
  bool visible = true;
  bool keypad_steers = false;
  Time last_key_at = ui.now();

 private:
  void enforce(KioskLimits limits) {
    constexpr Duration kWarning = Seconds(30);
    const Duration idle_left = last_key_at + limits.idle - ui.now();
    const Duration left = std::min(idle_left, started_at_ + limits.total - ui.now());
    const bool idle = left == idle_left;
    if (left <= Duration::zero()) {
      ui.exit = Exit{0, idle ? "No key was pressed for a while. Connect again to play on."
                             : "This session's time is up. Connect again to play on."};
    } else if (left < kWarning) {
      ui.notify(fmt::format("This session ends in {} s{}", std::chrono::ceil<Seconds>(left).count(),
                            idle ? ", unless you press a key." : "."),
                Millis(200));
    }
  }

  // The game runs on under other screens.
  void update_game() {
    auto* game = screens.find<GameScreen>();
    if (game == nullptr) return;
    if (SecondPlayer* second = link.second_player()) {
      if (const std::string refusal = second->take_refusal(); !refusal.empty())
        ui.notify("Player 2: " + refusal);
      if (second->gone()) link.drop_second_player();
    }
    if (screens.top_id() == Screen::Results) game->take_new_results();
    if (screens.top_id() == Screen::Game && game->take_new_results()) ResultsScreen::open(ui, true);
    game->set_hidden(ui, !visible || screens.top_id() != Screen::Game);
    game->fetch_personal_best(ui);
  }

  void press_in_menu(Key key) {
    if (key == Key::Back) return go_back();
    const Menu shown = menu();
    if (shown.selected >= shown.rows.size()) return;
    if (key == Key::Up || key == Key::Down || key == Key::Next) {
      move_selection(key == Key::Up ? -1 : 1);
    } else if (shown.rows[shown.selected].press) {
      shown.rows[shown.selected].press(key);
    }
  }

  void go_back() {
    if (screens.pages().size() > 1) {
      screens.pop();
    } else if (screens.top_id() == Screen::Connecting && link.online()) {
      link.leave();
      launch_join_.reset();
      TitleScreen::show(ui);
    } else if (screens.top_id() != Screen::Title) {
      ui.quit();
    }
  }

  void receive(const pb::ServerMessage& message, const Arrival& arrival) {
    const bool refusal = message.has_error() && !message.error().closing();
    for (ScreenStack::Page& page : screens.pages()) {
      std::visit(
          [&](auto& screen) {
            if constexpr (requires { screen.receive(ui, message); }) screen.receive(ui, message);
            if constexpr (requires { screen.refused(arrival); }) {
              if (refusal) screen.refused(arrival);
            }
          },
          page.screen);
    }
    if (message.has_welcome() && link.welcomes() == 1) on_first_welcome();
    if (message.has_joined() && ui.session().in_room()) on_joined();
    if (refusal) on_error(message.error(), arrival);
    if (arrival.applied != Applied::Delta && arrival.applied != Applied::Keyframe) return;
    if (auto* game = screens.find<GameScreen>()) game->on_snapshot(ui);
    if (ui.on_snapshot && screens.find<ReplayScreen>() == nullptr)
      ui.on_snapshot(ui.session().view(), arrival.applied == Applied::Delta);
  }

  void on_first_welcome() {
    try {
      link.guest() ? ui.notify("You are a guest: your name is yours only until you quit.") : link.remember();
    } catch (const std::runtime_error& error) {
      ui.notify(error.what());
    }
    std::optional<pb::Join> request = link.take_linked_room();
    // An invite key must not go to another server.
    if (request ||
        (launch_join_ && !launch_join_->invite_key().empty() && link.server().address != launch_address_))
      launch_join_.reset();
    if (launch_join_) request = launch_join_;
    if (!request && ui.hosts_server()) request = hosted_room();
    offers_own_server_ = false;
    request ? link.join(*request) : TitleScreen::show(ui);
  }

  void on_joined() {
    const std::optional<pb::Join> request = link.take_pending_join();
    if (!request) return;  // Rejoined after a reconnection.
    launch_join_.reset();
    ui.notice = {};
    TitleScreen::show(ui);
    screens.push(GameScreen(request->settings()));
  }

  void on_error(const pb::Error& error, const Arrival& arrival) {
    // Another player took that look first. The snake keeps the one that it has.
    if (arrival.request == pb::ClientMessage::kLook) return;
    ui.notify(error_text(error.message()), Seconds(arrival.request == pb::ClientMessage::kSay ? 3 : 8));
    auto* game = screens.find<GameScreen>();
    std::optional<RoomForm> form = game != nullptr && arrival.request == pb::ClientMessage::kConfigure
                                       ? game->take_submitted_form()
                                       : std::nullopt;
    if (form && error.code() == pb::ERROR_CODE_BAD_SETTINGS) screens.push(RoomFormScreen{std::move(*form)});
    if (!error.outside()) return;

    link.drop_second_player();
    const bool from_command_line = std::exchange(launch_join_, std::nullopt).has_value();
    const std::optional<pb::Join> refused = link.take_pending_join();
    // A refused Join leaves its form or list open.
    if (!refused || screens.find<TitleScreen>() == nullptr) TitleScreen::show(ui);
    if (refused && error.code() == pb::ERROR_CODE_WRONG_PASSWORD) {
      screens.top_id() == Screen::RoomForm
          ? ui.notify("A private room has that name already. Choose another.")
          : RoomEntryScreen::ask_password(ui, *refused);
    } else if (refused && refused->existing_only() && !refused->watch() &&
               error.code() == pb::ERROR_CODE_NO_SUCH_ROOM) {
      ui.notice = {};
      screens.push(NewRoomScreen{*refused});
    } else if (from_command_line && options.exit_on_failure) {
      ui.exit = Exit{1, ui.notice.text};
    }
  }

  void on_session_ended() {
    const pb::ErrorCode code = ui.session().problem_code();
    ui.notify(ui.session().problem());
    const ServerLink::Typed typed = link.disconnect();
    if (code == pb::ERROR_CODE_NAME_TAKEN || code == pb::ERROR_CODE_BAD_NAME)
      return screens.reset(NameScreen{link.name()});

    screens.reset(AddressScreen(link.server()));
    const bool exits = !typed.address && options.exit_on_failure;
    if (code == pb::ERROR_CODE_WRONG_PASSWORD || (typed.password && code == pb::ERROR_CODE_UNAVAILABLE)) {
      // After many wrong passwords, the server answers UNAVAILABLE for a while.
      if (link.server().password.empty()) ui.notice = {};
      if (exits) screens.pop();
      screens.push(PasswordScreen{});
    } else if (offers_own_server_ && !typed.address && code == pb::ERROR_CODE_UNSPECIFIED) {
      screens.reset(NoServerScreen{std::exchange(ui.notice, {}).text});
    } else if (exits) {
      ui.exit = Exit{1, ui.notice.text};
    }
  }

  std::optional<pb::Join> launch_join_;  // From the command line, until the server answers it.
  Address launch_address_;
  bool offers_own_server_ = false;  // No server was named, and none has answered yet.
  std::optional<KioskLimits> kiosk_;
  Time started_at_ = ui.now();
};

App::App(const Launch& launch, AppOptions options) : impl_(std::make_unique<Impl>(std::move(options))) {
  impl_->start(launch);
}

App::~App() = default;

void App::aim_turns(std::function<Tick(SeatId)> tick_for_turn) {
  impl_->ui.tick_for_turn = std::move(tick_for_turn);
}

void App::on_snapshot(std::function<void(const View&, bool)> listener) {
  impl_->ui.on_snapshot = std::move(listener);
}

void App::press(Key key) { impl_->press(key); }

void App::press_second(Key key) { impl_->press_second(key); }

void App::type(std::string_view character) {
  if (character.empty() || exit() || ignores_text()) return;
  impl_->last_key_at = impl_->ui.now();
  const Menu shown = menu();
  const bool digit = character.front() >= '0' && character.front() <= '9';
  const Row* row = shown.selected < shown.rows.size() ? &shown.rows[shown.selected] : nullptr;
  if (row != nullptr && row->type && (row->kind == Row::Kind::Text || digit)) {
    row->type(character);
  } else if (const std::optional<Key> key = impl_->key_for(character)) {
    press(*key);
  }
}

void App::steer_by_keypad() { impl_->keypad_steers = true; }

void App::scroll(int step) { impl_->move_selection(step); }

void App::select(std::size_t row) { impl_->select(menu(), row); }

void App::set_visible(bool visible) { impl_->visible = visible; }

void App::update() { impl_->update(); }

Screen App::screen() const { return impl_->screens.top_id(); }

bool App::typing() const {
  const Menu shown = menu();
  return shown.selected < shown.rows.size() && shown.rows[shown.selected].kind == Row::Kind::Text;
}

bool App::ignores_text() const { return impl_->ui.now() < impl_->ui.ignore_text_until; }

Menu App::menu() const { return impl_->menu(); }

std::optional<Scene> App::scene() const {
  const auto* playback = impl_->screens.find<ReplayScreen>();
  const auto* game = impl_->screens.find<GameScreen>();
  if (playback == nullptr && game == nullptr) return std::nullopt;
  Scene shown = playback != nullptr ? playback->scene(impl_->ui) : game->scene(impl_->ui);
  drop_unbound(shown.hints);
  return shown;
}

const KeyMap& App::keys() const { return impl_->ui.keys; }

std::vector<KeyHint> App::help_keys() const {
  std::vector<KeyHint> hints = replay() != nullptr ? replay_keys(keys()) : game_keys(keys());
  drop_unbound(hints);
  return hints;
}

std::string App::notice() const {
  // A game shows these two as banners.
  if (session() != nullptr && screen() != Screen::Game && replay() == nullptr) {
    if (session()->link() == Link::Reconnecting) return "Reconnecting... " + session()->problem();
    if (session()->stalled()) return "Waiting: the server's database is away.";
  }
  const Notice& latest = impl_->ui.notice;
  // An error about a field stays until the field is submitted again.
  return is_entry(screen()) || impl_->ui.now() - latest.since < latest.lifetime ? latest.text : "";
}

const std::optional<Exit>& App::exit() const { return impl_->ui.exit; }

const Session* App::session() const { return impl_->link.session(); }

const Session* App::second_session() const {
  const std::vector<Session*> players = impl_->link.players();
  return players.size() > 1 ? players.back() : nullptr;
}

const ReplayPlayer* App::replay() const {
  const auto* screen = impl_->screens.find<ReplayScreen>();
  return screen != nullptr ? &screen->player() : nullptr;
}

}  // namespace snakepit::client
