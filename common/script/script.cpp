#include "common/script/script.hpp"

#include <fmt/format.h>

#include <lua.hpp>
#include <span>
#include <sstream>

#include "common/base/text.hpp"
#include "common/script/advice.hpp"
#include "common/script/board_table.hpp"
#include "common/script/library.hpp"
#include "common/script/lua_values.hpp"
#include "common/script/sandbox.hpp"

namespace snakepit::script {
namespace {

constexpr std::string_view kMissedCellWarning =
    "This is nil though an equal cell is a key, since each cell is a key of its own. Store and read with "
    "text as the key: seen[cell.x .. \",\" .. cell.y].";

struct TopLevel {
  std::string_view code;
  std::string marked_code;
  std::uint64_t seed;
  bool compiled = false;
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
    luaL_error(lua,
               "there is no global function move. Write: function move(board) ... end, in lower case and "
               "with no local before it.");
  }
}

int run_top_level(lua_State* lua) {
  auto& top = *static_cast<TopLevel*>(lua_touserdata(lua, 1));
  open_library(lua, top.seed);
  const auto compiles = [lua](std::string_view code) {
    return luaL_loadbufferx(lua, code.data(), code.size(), Sandbox::of(lua).chunk_name(), "t") == LUA_OK;
  };
  // Syntax errors must be those of the text that the author wrote.
  if (!compiles(top.code)) return lua_error(lua);
  top.compiled = true;
  lua_pop(lua, 1);
  if (!compiles(top.marked_code)) return lua_error(lua);
  push_table_marker(lua);
  lua_call(lua, 1, 1);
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

Script::Script(const ScriptFile& file, std::uint64_t seed, Seconds time_reserve)
    : file_name_(printable(file.name)),
      position_(std::make_unique<RealPosition>()),
      sandbox_(std::make_unique<Sandbox>(file.name, time_reserve)) {
  const std::string_view code = code_of(file.text);
  const Tokens tokens(code);
  TopLevel top{code, with_marked_tables(code, tokens), seed};
  sandbox_->run(run_top_level, &top);
  if (top.compiled) warnings_ = lint(tokens);
  warn_of_missed_cell();
  if (sandbox_->error().empty()) return;
  set_error(top.compiled ? advice_for_failure()
                         : advice_for_syntax_error(sandbox_->error(), error_line(), tokens));
}

Script::~Script() = default;

std::optional<Direction> Script::move(const View& view, SeatId seat) {
  position_->set(view, seat);
  MoveCall call{*position_, std::nullopt};
  sandbox_->run(run_move, &call);
  warnings_before_call_ = warnings_.size();
  warn_of_missed_cell();
  if (error_.empty() && !sandbox_->error().empty()) set_error(advice_for_failure());
  return call.move;
}

std::vector<std::string> Script::warnings() const {
  std::vector<std::string> lines;
  lines.reserve(warnings_.size() - warnings_before_call_);
  for (const Warning& warning : std::span(warnings_).subspan(warnings_before_call_))
    lines.push_back(fmt::format("{}:{}: {}", file_name_, warning.line, printable(warning.text)));
  return lines;
}

void Script::warn_of_missed_cell() {
  if (const int line = sandbox_->missed_cell_line(); line != 0)
    warnings_.push_back({line, std::string(kMissedCellWarning)});
}

int Script::error_line() const {
  const std::string& error = sandbox_->error();
  return std::atoi(error.c_str() + std::min(file_name_.size() + 1, error.size()));
}

// A nil usually fails on the line that read it, or soon after. A search that misses its cells never ends.
std::string Script::advice_for_failure() const {
  const std::string& error = sandbox_->error();
  const int line = error_line();
  const bool is_about_nil = error.find(" nil") != std::string::npos;
  const Warning* cause = nullptr;
  for (const Warning& warning : warnings_) {
    if (warning.line == line) return warning.text;
    if (is_about_nil && warning.line < line && (cause == nullptr || cause->line <= warning.line))
      cause = &warning;
  }
  if (cause == nullptr && sandbox_->missed_cell_line() != 0) cause = &warnings_.back();
  if (cause == nullptr) return advice_for_runtime_error(error);
  return fmt::format("See line {}: {}", cause->line, cause->text);
}

void Script::set_error(const std::string& advice) {
  error_ = sandbox_->error();
  if (!advice.empty())
    error_ += (error_.ends_with('.') || error_.ends_with('?') ? " " : ". ") + printable(advice);
}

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
