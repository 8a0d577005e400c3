#include "client/ui/app.hpp"

#include <fmt/format.h>

#include "client/ui/connection_flow.hpp"
#include "client/ui/legend.hpp"
#include "client/ui/screen_stack.hpp"
#include "common/base/text.hpp"

namespace snakepit::client {
namespace {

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

// Passes keys and messages to the screens.
class App::Impl {
 public:
  explicit Impl(AppOptions app_options) : options(std::move(app_options)) {
    link.on_message = [this](const auto& message, const Arrival& arrival) { receive(message, arrival); };
  }

  void start(const Launch& launch) {
    kiosk_ = launch.kiosk;
    if (launch.replay) return ReplayScreen::open(ui, ReplayPlayer::from_file(*launch.replay));
    ui.hidden_chat.all = ascii_lower(options.setting("chat")) == "off";
    flow_.start(launch);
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

  void press_second(Key key, Tick not_before) {
    if (steers(key) && screens.top_id() == Screen::Results && next_match_has_begun(ui)) screens.pop();
    if (screens.top_id() == Screen::Chat) ChatScreen::intercept(ui, key);
    if (screens.top_id() != Screen::Game || !GameScreen::press_second(ui, key, not_before))
      press(key, not_before);
  }

  void press(Key key, Tick not_before) {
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
            if constexpr (requires { screen.press(ui, key, not_before); }) {
              screen.press(ui, key, not_before);
            } else if constexpr (requires { screen.press(ui, key); }) {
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
    if (kiosk_) enforce_kiosk_limits(*kiosk_);
    flow_.update();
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
  void enforce_kiosk_limits(KioskLimits limits) {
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
      second->update();
      if (const std::string refusal = second->take_refusal(); !refusal.empty())
        ui.notify("Player 2: " + refusal);
      if (second->gone()) link.drop_second_player();
    }
    if (screens.top_id() == Screen::Results) game->take_new_results();
    if (screens.top_id() == Screen::Game && game->take_new_results()) ResultsScreen::open(ui, true);
    game->set_hidden(ui, !visible || screens.top_id() != Screen::Game);
    game->follow_server(ui);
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
      flow_.cancel_join();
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
    flow_.on_message(message, arrival);
    if (arrival.applied != Applied::Delta && arrival.applied != Applied::Keyframe) return;
    if (auto* game = screens.find<GameScreen>()) game->on_snapshot(ui);
    if (ui.on_snapshot && screens.find<ReplayScreen>() == nullptr)
      ui.on_snapshot(ui.session().view(), arrival.applied == Applied::Delta);
  }

  ConnectionFlow flow_{ui};
  std::optional<KioskLimits> kiosk_;
  Time started_at_ = ui.now();
};

App::App(const Launch& launch, AppOptions options) : impl_(std::make_unique<Impl>(std::move(options))) {
  impl_->start(launch);
}

App::~App() = default;

void App::on_snapshot(std::function<void(const View&, bool)> listener) {
  impl_->ui.on_snapshot = std::move(listener);
}

void App::press(Key key, Tick not_before) { impl_->press(key, not_before); }

void App::press_second(Key key, Tick not_before) { impl_->press_second(key, not_before); }

void App::type(std::string_view character, Tick not_before) {
  if (character.empty() || exit()) return;
  impl_->last_key_at = impl_->ui.now();
  const Menu shown = menu();
  const bool digit = character.front() >= '0' && character.front() <= '9';
  const Row* row = shown.selected < shown.rows.size() ? &shown.rows[shown.selected] : nullptr;
  if (row != nullptr && row->type && (row->kind == Row::Kind::Text || digit)) {
    row->type(character);
  } else if (const std::optional<Key> key = impl_->key_for(character)) {
    press(*key, not_before);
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
    if (session()->link() == Link::Reconnecting) return session()->problem() + " Reconnecting...";
    if (session()->stalled()) return "Waiting: the server cannot save just now.";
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
