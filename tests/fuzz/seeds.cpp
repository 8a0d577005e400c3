// Writes each fuzzer's first inputs under a folder: short, true conversations with a simulated server.
#include <fmt/format.h>

#include <fstream>

#include "client/ui/menu.hpp"
#include "common/engine/rules.hpp"
#include "common/protocol/replay_file.hpp"
#include "scenario.pb.h"
#include "tests/server/simulation/world.hpp"

namespace snakepit {

using namespace server;
using client::Key;

namespace {

namespace fs = std::filesystem;
using Keys = std::initializer_list<Key>;

constexpr std::string_view kSmallMap = "###.####\n#>.....#\n....#...\n#.....<#\n#......#\n###.####\n";

void save(const fs::path& folder, std::string_view name, std::string_view bytes) {
  fs::create_directories(folder);
  std::ofstream(folder / name, std::ios::binary) << bytes;
}

void press(fuzz::Scenario& scenario, Keys keys) {
  for (const Key key : keys) scenario.add_steps()->set_key(static_cast<std::uint32_t>(key));
}

pb::RoomSettings small_room(std::string_view mode) {
  return settings(std::string(mode), [&](pb::RoomSettings& room) {
    room.set_seats(4);
    room.set_house_bots(1);
    room.set_tick_ms(500);
    if (mode == "maze") room.set_map_text(std::string(kSmallMap));
    if (mode == "duel") room.set_royale(true);
  });
}

// What a player hears, from the Welcome to a little after their death.
fuzz::Scenario life_in(std::string_view mode) {
  World world;
  Player& player = world.connect("Ada");
  fuzz::Scenario scenario;
  *scenario.add_steps()->mutable_from_server()->mutable_welcome() = player.session.welcome();
  player.session.on_message = [&](const pb::ServerMessage& message, const Arrival&) {
    *scenario.add_steps()->mutable_from_server() = message;
  };
  player.join("den", small_room(mode));
  world.run_until([&] { return player.is(SnakeState::Dead) || scenario.steps_size() > 40; });
  world.run_for(Seconds(1));
  player.session.on_message = nullptr;
  return scenario;
}

// From the title screen, some rows down, into whatever is there, with every answer that it could be waiting
// for.
std::vector<fuzz::Scenario> menu_walks() {
  World world;
  Player& player = world.enter("Ada", "den", settings("classic"));
  player.strategy = Strategy::Greedy;
  world.run_until([&] { return player.snake().score > 0; });
  player.strategy.reset();
  world.run_until([&] { return player.is(SnakeState::Dead); });
  std::array<pb::ServerMessage, 5> answers;
  *answers[0].mutable_welcome() = player.session.welcome();
  *answers[1].mutable_rooms() = player.rooms();
  *answers[2].mutable_leaderboard() = player.leaderboard("classic");
  *answers[3].mutable_replays() = player.replays();
  pb::ClientMessage request;
  request.mutable_get_replay()->set_id(answers[3].replays().replays().at(0).id());
  answers[4] = player.ask(request);

  std::vector<fuzz::Scenario> walks(8);
  for (std::size_t rows = 0; rows < walks.size(); ++rows) {
    fuzz::Scenario& walk = walks[rows];
    const auto hear = [&](std::size_t answer) { *walk.add_steps()->mutable_from_server() = answers[answer]; };
    walk.set_setup(1);
    hear(0);
    hear(1);
    for (std::size_t row = 0; row < rows; ++row) press(walk, {Key::Down});
    press(walk, {Key::Accept});
    hear(2);
    hear(3);
    press(walk, {Key::Accept});
    hear(4);
    press(walk, {Key::Right, Key::Down, Key::Left, Key::Erase});
    walk.add_steps()->set_typed("7");
    walk.add_steps()->mutable_from_server()->mutable_error()->set_message("No.");
    walk.add_steps()->set_mishap(fuzz::MISHAP_HANG_UP);
    hear(0);
    walk.add_steps()->mutable_from_server()->mutable_redirect()->set_address("node:1");
  }
  return walks;
}

// Two players and a spectator use every request, and come back after a crash.
fuzz::Scenario evening_of(std::string_view mode) {
  fuzz::Scenario scenario;
  const auto step = [&](std::uint32_t connection) {
    fuzz::Step* added = scenario.add_steps();
    added->set_connection(connection);
    return added;
  };
  const auto say = [&](std::uint32_t connection) { return step(connection)->mutable_from_client(); };
  const auto enter = [&](std::uint32_t connection) {
    pb::Hello& hello = *say(connection)->mutable_hello();
    hello.set_version(kProtocolVersion);
    hello.set_name(fmt::format("P{}", connection));
    hello.set_public_key("k");
    hello.set_password("pw");
    hello.set_kind(pb::PLAYER_KIND_PERSON);
    pb::Join& join = *say(connection)->mutable_join();
    join.set_room("den");
    join.set_watch(connection == 2);
    join.set_token(connection == 1 ? "t" : "");
    *join.mutable_settings() = small_room(mode);
    join.mutable_settings()->set_tick_ms(100);
    if (mode == "wrap") join.set_password("pw");
    step(connection)->set_wait_ms(20);
  };
  for (const std::uint32_t connection : {1, 0, 2}) enter(connection);
  say(0)->mutable_ready()->set_ready(true);
  say(1)->mutable_start();
  step(0)->set_wait_ms(2000);
  say(0)->mutable_turn()->set_direction(pb::DIRECTION_UP);
  say(1)->mutable_pause()->set_paused(true);
  say(2)->mutable_resync();
  say(1)->mutable_pause();
  step(0)->set_mishap(fuzz::MISHAP_CRASH);
  step(3)->set_wait_ms(20);
  for (const std::uint32_t connection : {0, 1}) enter(connection);
  step(0)->set_wait_ms(6000);
  say(0)->mutable_respawn();
  say(0)->mutable_ping()->set_echo(1);
  say(0)->mutable_list_rooms();
  say(0)->mutable_get_leaderboard()->set_mode(std::string(mode));
  say(0)->mutable_list_replays();
  say(0)->mutable_get_replay()->set_id(1);
  *say(1)->mutable_configure()->mutable_settings() = small_room("classic");
  say(1)->mutable_kick()->set_seat(1);
  say(1)->mutable_leave();
  step(0)->set_order(4);
  if (mode == "naga") scenario.set_setup(4);
  if (mode == "endless") scenario.set_setup(8);
  return scenario;
}

void save_seeds(const fs::path& root) {
  save(root / "map", "small", kSmallMap);
  save(root / "map", "bitmap",
       "\xef\xbb\xbf"
       "111011\r\n100001\r\n000000\r\n100001\r\n111011\r\n");
  save(root / "map", "nsnake",
       "name = x\nstart\n#######\n#@    #\n#  #  #\n#     #\n#     #\n#     #\n#######\nend\n");
  std::string nibbles;
  for (int y = 0; y < 66; ++y)
    nibbles += std::string(88, '.') + (y % 10 == 5 ? ".R.▶" : y == 9 ? "Q.Ss" : "..━.") + "\n";
  save(root / "map", "nibbles", nibbles);
  for (const auto& [target, example] :
       {std::pair{"config", "/packaging/snakepit.toml"}, {"load", "/client/load/examples/rush_hour.toml"}}) {
    std::string text = contents_of(std::string(SNAKEPIT_SOURCE_DIR) + example);
    std::erase(text, '/');
    save(root / target, "example", text);
  }
  for (const MapFile& map : built_in_maps()) save(root / "map", map.name, map.text);

  using namespace std::string_literals;
  save(root / "web", "page",
       "PROXY TCP4 192.0.2.7 192.0.2.1 4000 7777\r\nGET /?a=%41+b&c HTTP/1.1\r\nAccept-Encoding: "
       "gzip\r\nIf-None-Match: x\r\nX-Forwarded-For: ::1, 10.0.0.1\r\n\r\n");
  save(root / "web", "chunks",
       "POST /assets/a.js HTTP/1.1\r\nTransfer-Encoding: chunked\r\nExpect: "
       "100-continue\r\n\r\n2\r\n{}\r\n0\r\n\r\n");
  save(root / "web", "frames",
       "\r\n\r\n\0\r\nQUIT\n\x21\x11\0\x0c............\x02\x82maskhi\x89\x81mask!\x80\xfe\0\x7emask"s);
  save(root / "web", "upgraded", "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\n\r\n\x82\x02hi");

  for (const Mode& mode : modes()) {
    save(root / "server", mode.name, evening_of(mode.name).SerializeAsString());
    fuzz::Scenario live = life_in(mode.name);
    fuzz::Scenario replay = live;
    press(live, {Key::Up, Key::Again, Key::Next, Key::Help, Key::Back, Key::Back, Key::Down, Key::Accept});
    live.add_steps()->set_resize(0x1441);
    replay.mutable_header()->set_format(kReplayFormat);
    replay.mutable_header()->mutable_info()->set_seat(0);
    press(replay, {Key::Up, Key::Right, Key::StepBack, Key::Left, Key::StepForward, Key::Next, Key::Accept});
    replay.add_steps()->set_wait_ms(400);
    for (const char* target : {"client", "gui"}) save(root / target, mode.name, live.SerializeAsString());
    for (const char* target : {"replay", "gui"})
      save(root / target, fmt::format("{}-replay", mode.name), replay.SerializeAsString());
  }

  int count = 0;
  for (const fuzz::Scenario& walk : menu_walks()) {
    const std::string name = fmt::format("menus-{}", count++);
    for (const char* target : {"client", "gui"}) save(root / target, name, walk.SerializeAsString());
  }
}

}  // namespace
}  // namespace snakepit

int main(int argc, char** argv) {
  if (argc != 2) {
    fmt::print(stderr, "Usage: fuzz_seeds FOLDER\n");
    return 2;
  }
  snakepit::save_seeds(argv[1]);
}
