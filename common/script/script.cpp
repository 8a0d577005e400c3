#include "common/script/script.hpp"

#include <lua.hpp>
#include <sstream>

#include "common/base/text.hpp"
#include "common/script/board_table.hpp"
#include "common/script/library.hpp"
#include "common/script/lua_values.hpp"
#include "common/script/sandbox.hpp"

namespace snakepit::script {
namespace {

struct TopLevel {
  std::string_view code;
  std::uint64_t seed;
};

struct MoveCall {
  Position& position;
  std::optional<Direction> move;
};

// As the lua program does, skips a byte order mark and a #! line, and keeps the line numbers.
std::string_view code_of(std::string_view text) {
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  if (text.starts_with('#')) text.remove_prefix(std::min(text.find('\n'), text.size()));
  return text;
}

void push_move_function(lua_State* lua) {
  if (lua_getglobal(lua, "move") != LUA_TFUNCTION) {
    luaL_error(lua, "there is no global function move. Write: function move(board) ... end");
  }
}

int run_top_level(lua_State* lua) {
  const auto& top = *static_cast<const TopLevel*>(lua_touserdata(lua, 1));
  open_library(lua, top.seed);
  if (luaL_loadbufferx(lua, top.code.data(), top.code.size(), Sandbox::of(lua).chunk_name(), "t") != LUA_OK) {
    return lua_error(lua);
  }
  lua_call(lua, 0, 0);
  push_move_function(lua);
  return 0;
}

int run_move(lua_State* lua) {
  auto& call = *static_cast<MoveCall*>(lua_touserdata(lua, 1));
  push_move_function(lua);
  lua_Debug function;
  lua_pushvalue(lua, -1);
  lua_getinfo(lua, ">S", &function);
  Sandbox::of(lua).note_line(function.linedefined);
  push_board(lua, call.position);
  lua_call(lua, 1, 1);
  if (lua_isnil(lua, -1)) return 0;
  call.move = direction_at(lua, -1);
  if (call.move) return 0;
  Sandbox::of(lua).note_line(function.linedefined);
  const char* answer = lua_isstring(lua, -1) != 0 ? lua_pushfstring(lua, "'%s'", lua_tostring(lua, -1))
                                                  : lua_pushfstring(lua, "a %s", luaL_typename(lua, -1));
  return luaL_error(lua, "move returned %s. Return 'up', 'down', 'left', 'right' or nil.", answer);
}

}  // namespace

Script::Script(const ScriptFile& file, std::uint64_t seed, Seconds processor_time)
    : position_(std::make_unique<RealPosition>()),
      sandbox_(std::make_unique<Sandbox>(file.name, processor_time)) {
  TopLevel top{code_of(file.text), seed};
  sandbox_->run(run_top_level, &top);
}

Script::~Script() = default;

std::optional<Direction> Script::move(const View& view, SeatId seat) {
  position_->set(view, seat);
  MoveCall call{*position_, std::nullopt};
  sandbox_->run(run_move, &call);
  return call.move;
}

const std::string& Script::error() const { return sandbox_->error(); }

std::vector<std::string> Script::printed() const {
  std::vector<std::string> lines;
  if (sandbox_->output().empty()) return lines;
  std::istringstream output{std::string(sandbox_->output())};
  for (std::string line; std::getline(output, line);) {
    std::replace(line.begin(), line.end(), '\t', ' ');
    lines.push_back(printable(line));
  }
  if (sandbox_->output_was_cut()) lines.emplace_back("[the rest of this tick's output is dropped]");
  return lines;
}

}  // namespace snakepit::script
