#include "client/ui/app.hpp"

#include <fmt/core.h>

#include "client/net/connection.hpp"
#include "client/ui/app_state.hpp"
#include "common/base/text.hpp"
#include "common/base/user_folder.hpp"

namespace snakepit::client {
namespace {

constexpr Duration kNoticeTime = Seconds(8);
// After a stop by the shell or a dragged window, a replay goes on from where it was.
constexpr Duration kLongestReplayFrame = Millis(500);

Address last_server(const Profile& profile) {
  const std::string text = profile.get("server");
  try {
    return text.empty() ? Address{} : parse_address(text);
  } catch (const std::invalid_argument& error) {
    throw std::runtime_error(fmt::format("server in profile.toml: {}", error.what()));
  }
}

pb::Join join_of(const Launch& launch) {
  pb::Join request;
  request.set_room(launch.room);
  request.set_watch(launch.watch);
  request.set_password(launch.access.room_password);
  if (launch.settings) *request.mutable_settings() = *launch.settings;
  return request;
}

void select_row(AppState& app, const Menu& menu, std::size_t row) {
  if (row >= menu.rows.size() || !menu.rows[row].selectable()) return;
  app.pages.back().row = row;
  app.pages.back().row_id = menu.rows[row].id;
}

void go_back(AppState& app) {
  app.download.reset();
  if (app.pages.size() > 1) {
    app.pages.pop_back();
  } else if (app.screen() == Screen::Connecting && app.online()) {
    leave(app);
  } else if (app.screen() != Screen::Title) {
    app.exit = Exit{};
  }
}

void press_in_menu(AppState& app, Key key) {
  const Menu menu = menu_of(app);
  if (key == Key::Back) return go_back(app);
  if (menu.selected >= menu.rows.size()) return;
  if (key == Key::Up || key == Key::Down || key == Key::Next) {
    std::size_t row = menu.selected;
    do {
      row = cycled(row, key == Key::Up ? -1 : 1, menu.rows.size());
    } while (row != menu.selected && !menu.rows[row].selectable());
    select_row(app, menu, row);
  } else if (menu.rows[menu.selected].press) {
    menu.rows[menu.selected].press(key);
  }
}

}  // namespace

Dial dial_on(Loop& loop) {
  return [&loop](const Destination& server, Session& session) {
    return std::make_shared<Connection>(loop, server, session);
  };
}

std::filesystem::path default_replay_folder() {
  return user_folder("XDG_DATA_HOME", ".local/share") / "replays";
}

std::string login_name() {
  const char* user = std::getenv("USER");
  return user != nullptr ? user : "";
}

App::App(const Launch& launch, AppOptions options)
    : state_(std::make_unique<AppState>(AppState{.options = std::move(options)})) {
  AppState& app = *state_;
  if (launch.replay) {
    play_replay(app, *launch.replay);
    return;
  }
  const Profile& profile = app.options.profile;
  app.secret = profile.secret();
  const Address address = launch.address ? *launch.address : last_server(profile);
  Access access = launch.access;
  // --tls is how a player leaves a private authority for the system's.
  if (!access.tls) recall_tls(app, address, access);
  choose_server(app, address, std::move(access));
  const std::string remembered = profile.get("name");
  const std::string wanted = !launch.name.empty() ? launch.name
                             : remembered.empty() ? app.options.login
                                                  : remembered;
  const CheckedName checked = check_name(wanted, kPlayerNameLimit);
  app.name = checked.name;
  if (launch.joins()) app.launch_join = join_of(launch);
  if (!app.name.empty() || launch.watch) {
    connect(app);
  } else {
    app.go(Screen::NameEntry);
    type_into(app.entry, wanted);
    if (!wanted.empty()) app.tell("The name " + checked.problem);
  }
}

App::~App() {
  if (state_->session) state_->session->leave();
}

void App::on_snapshot(std::function<void(const View&, bool)> listener) {
  state_->on_snapshot = std::move(listener);
}

void App::press(Key key) {
  AppState& app = *state_;
  if (key == Key::Quit) {
    app.exit = Exit{};
  } else if (app.screen() == Screen::Help) {
    go_back(app);
  } else if (key == Key::Help) {
    app.open(Screen::Help);
  } else if (app.screen() == Screen::Game) {
    press_in_game(app, key);
  } else if (app.screen() == Screen::Replay && key == Key::Back) {
    app.replay.reset();
    go_back(app);
  } else if (app.screen() == Screen::Replay) {
    press_in_replay(app, key);
  } else {
    press_in_menu(app, key);
  }
  pause_behind_menus(app);
}

void App::type(std::string_view character) {
  if (character.empty()) return;
  const Menu shown = menu();
  const bool digit = character.front() >= '0' && character.front() <= '9';
  const Row* row = shown.selected < shown.rows.size() ? &shown.rows[shown.selected] : nullptr;
  if (row != nullptr && row->type && (row->kind == Row::Kind::Text || digit)) {
    row->type(character);
  } else if (const std::optional<Key> key = key_for(character.front())) {
    press(*key);
  }
}

void App::select(std::size_t row) { select_row(*state_, menu(), row); }

void App::update() {
  AppState& app = *state_;
  if (app.session) tend_link(app);
  const Duration passed = app.now() - std::exchange(app.replay_at, app.now());
  if (app.replay && app.screen() == Screen::Replay)
    app.replay->advance(std::min(passed, kLongestReplayFrame));
}

Screen App::screen() const { return state_->screen(); }

bool App::typing() const {
  const Menu shown = menu();
  return shown.selected < shown.rows.size() && shown.rows[shown.selected].kind == Row::Kind::Text;
}

Menu App::menu() const { return menu_of(*state_); }

std::optional<Scene> App::scene() const {
  if (state_->replay) return replay_scene(*state_, *state_->replay);
  if (state_->in_room()) return game_scene(*state_);
  return std::nullopt;
}

std::string App::notice() const {
  const AppState& app = *state_;
  const bool in_play = app.screen() == Screen::Game || app.replay;
  if (app.session && app.session->link() == Link::Reconnecting && !in_play) {
    return "Reconnecting... " + app.session->problem();
  }
  if (app.session && app.session->stalled() && !in_play) return "Waiting: the server's database is away.";
  if (app.download) return fmt::format("Downloading: {}%", app.download->percent());
  // A field's refusal stays until it is mended.
  return is_entry(app.screen()) || app.now() - app.notice_at < kNoticeTime ? app.notice : "";
}

const std::optional<Exit>& App::exit() const { return state_->exit; }

const Session* App::session() const { return state_->session.get(); }

const ReplayPlayer* App::replay() const { return state_->replay ? &*state_->replay : nullptr; }

}  // namespace snakepit::client
