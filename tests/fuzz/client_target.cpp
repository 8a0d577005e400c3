// Whatever a server sends, the terminal client and the bots go on.
#include "client/bot/entries/battlesnake_json.hpp"
#include "client/bot/entries/board_json.hpp"
#include "client/bot/entries/script_file.hpp"
#include "client/session/session.hpp"
#include "tests/fuzz/terminal_frontend.hpp"

namespace snakepit {

using namespace client;
using namespace client::tui;

namespace {

void think(const View& view, SeatId seat) {
  Random random{view.tick};
  for (const Strategy strategy : kStrategies) steer(view, seat, strategy, random);
  const contest::GameContext game;
  bot::entries::battlesnake_request({}, {view, seat, game});
  static const script::ScriptFile kFile =
      bot::entries::read_script(SNAKEPIT_SOURCE_DIR "/client/bot/examples/hungry.lua");
  script::Script(kFile, 1).move(view, seat);
}

}  // namespace

void fuzz_one(std::string_view input) {
  fuzz::Scenario scenario;
  if (!parse(input, scenario)) return;
  Frontend frontend = terminal_frontend();
  bot::entries::BoardJson json;
  frontend.draw = [&json, draw = frontend.draw](const App& app, std::uint32_t size, Time now) {
    draw(app, size, now);
    const Session* session = app.session();
    if (session == nullptr || !session->view().synced) return;
    json.line(session->view());
    if (const auto seat = session->seat(); seat && on_board(session->snake()->state))
      think(session->view(), *seat);
  };
  play_live(scenario, frontend);
}

}  // namespace snakepit
