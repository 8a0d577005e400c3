#include "common/script/sandbox.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdlib>
#include <cstring>
#include <ctime>
#include <lua.hpp>
#include <system_error>
#include <utility>

#include "common/base/text.hpp"

namespace snakepit::script {
namespace {

constexpr int kInstructionsPerHook = 1000;
constexpr int kCoroutineInstructionsPerHook = 20;
constexpr std::size_t kStringBytesInAnInstruction = 256;
using Nanos = std::chrono::nanoseconds;
constexpr Nanos kAlarmPeriod = Millis(50);
// Several times what the costliest instructions take, so that a slow machine stops no script.
constexpr Nanos kTimeForAnInstruction{200};
constexpr Nanos kReserveRegainedInARun = Millis(2);
// All of a script's time, counted or not, comes from a larger reserve too. That bounds what a game can take.
constexpr int kTotalTimeInReserves = 5;
constexpr Millis kTotalTimeRegainedInARun{50};
constexpr std::size_t kSpareSizeStep = 8;
constexpr std::size_t kMaxSpareBlocks = 16 * 1024;
constexpr int kLevelsSearched = 16;
constexpr int kLevelsOfEndlessRecursion = 10'000;
constexpr std::uintptr_t kMaxStackBytes = 1024 * 1024;
constexpr std::size_t kMaxErrorBytes = 400;

thread_local Sandbox* volatile running_sandbox = nullptr;

// Signals this thread for each kAlarmPeriod of processor time that it uses, which a busy machine does not
// shorten. It is never stopped, so that a turn makes no system call.
class ThreadAlarm {
 public:
  explicit ThreadAlarm(void (*handler)(int)) {
    struct sigaction action {};
    action.sa_handler = handler;
    action.sa_flags = SA_NODEFER | SA_RESTART;  // The handler may never return to unblock the signal.
    sigevent event{};
    event.sigev_notify = SIGEV_THREAD_ID;
    event.sigev_signo = SIGVTALRM;
    event._sigev_un._tid = gettid();
    if (sigaction(SIGVTALRM, &action, nullptr) != 0 ||
        timer_create(CLOCK_THREAD_CPUTIME_ID, &event, &timer_) != 0) {
      throw std::system_error(errno, std::generic_category(), "cannot time a script");
    }
    const timespec period{0, kAlarmPeriod.count()};
    const itimerspec times{period, period};
    timer_settime(timer_, 0, &times, nullptr);
  }
  ~ThreadAlarm() { timer_delete(timer_); }

 private:
  timer_t timer_{};
};

}  // namespace

Sandbox::Sandbox(const std::string& file_name, Seconds time_reserve)
    : chunk_name_("@" + file_name),
      time_reserve_(time_reserve),
      reserve_left_ns_(Nanos(time_reserve).count()),
      total_left_ns_(Nanos(kTotalTimeInReserves * time_reserve).count()),
      lua_(lua_newstate(allocate, this)) {
  if (lua_ == nullptr) throw std::bad_alloc();
}

Sandbox::~Sandbox() {
  for (Block* block = blocks_.next; block != &blocks_;) {
    delete block->attachment;
    std::free(std::exchange(block, block->next));
  }
}

Sandbox& Sandbox::of(lua_State* lua) {
  void* self = nullptr;
  lua_getallocf(lua, &self);
  return *static_cast<Sandbox*>(self);
}

void Sandbox::run(int (*body)(lua_State*), void* argument) {
  output_size_ = 0;
  output_was_cut_ = false;
  missed_cell_line_ = 0;
  if (!error_.empty()) return;
  ++runs_;
  instruction_limit_ = instructions_used_ + kScriptInstructions;
  stack_base_ = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
  lua_sethook(lua_, on_count, LUA_MASKCOUNT, kInstructionsPerHook);
  lua_pushcfunction(lua_, body);
  lua_pushlightuserdata(lua_, argument);

  thread_local const ThreadAlarm alarm(on_alarm);
  reserve_left_ns_ =
      std::min<Nanos>(Nanos(+reserve_left_ns_) + kReserveRegainedInARun, time_reserve_).count();
  total_left_ns_ =
      std::min<Nanos>(Nanos(+total_left_ns_) + kTotalTimeRegainedInARun, kTotalTimeInReserves * time_reserve_)
          .count();
  const int status = resume();
  if (status != LUA_OK) error_ = printable(describe_failure(status));
}

// Unlike lua_pcall, lua_resume leaves the stack as it was at an error, so even a memory error has a line.
int Sandbox::resume() {
  if (sigsetjmp(escape_jump_, 0) != 0) return LUA_ERRRUN;
  running_sandbox = this;
  int results = 0;
  const int status = lua_resume(lua_, nullptr, 1, &results);
  running_sandbox = nullptr;
  return status;
}

void Sandbox::abandon(Overrun overrun) {
  running_sandbox = nullptr;
  overrun_ = overrun;
  siglongjmp(escape_jump_, 1);
}

void Sandbox::on_count(lua_State* lua, lua_Debug* /*where*/) {
  of(lua).note_line(lua);
  of(lua).charge(lua, kInstructionsPerHook);
}

// Lua reports a count only once it is full, so the first is charged ahead. Otherwise short coroutines would
// be free.
void Sandbox::count_coroutine(lua_State* lua, lua_State* coroutine) {
  lua_sethook(coroutine, on_coroutine_count, LUA_MASKCOUNT, kCoroutineInstructionsPerHook);
  charge(lua, kCoroutineInstructionsPerHook);
}

void Sandbox::on_coroutine_count(lua_State* lua, lua_Debug* /*where*/) {
  Sandbox& sandbox = of(lua);
  if (sandbox.instructions_used_ % kInstructionsPerHook < kCoroutineInstructionsPerHook)
    sandbox.note_line(lua);
  sandbox.charge(lua, kCoroutineInstructionsPerHook);
}

// With no files to use, an uninterrupted() section is the only place where Lua can hold one of the C
// library's locks.
void Sandbox::on_alarm(int /*signal*/) {
  Sandbox* sandbox = running_sandbox;
  if (sandbox == nullptr) return;
  const Nanos explained = kTimeForAnInstruction * +sandbox->recent_work_;
  sandbox->recent_work_ = 0;
  sandbox->reserve_left_ns_ =
      sandbox->reserve_left_ns_ - std::max(kAlarmPeriod - explained, Nanos(0)).count();
  sandbox->total_left_ns_ = sandbox->total_left_ns_ - kAlarmPeriod.count();
  if (sandbox->allocating_ != 0) return;
  if (sandbox->reserve_left_ns_ < 0) sandbox->abandon(Overrun::ProcessorTime);
  if (sandbox->total_left_ns_ < 0) sandbox->abandon(Overrun::TotalTime);
}

void Sandbox::charge(lua_State* lua, std::int64_t instructions) {
  instructions_used_ += instructions;
  // Lua 5.4.4 loses count of its own depth in coroutine.close, and would overflow the thread's stack.
  const bool too_deep =
      stack_base_ - reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0)) > kMaxStackBytes;
  if (instructions_used_ <= instruction_limit_ && !too_deep) return allow_time_for(instructions);
  note_line(lua);
  abandon(too_deep ? Overrun::Nesting : Overrun::Instructions);
}

void Sandbox::note_line(lua_State* lua) {
  lua_Debug frame;
  for (int level = 0; level < kLevelsSearched && lua_getstack(lua, level, &frame) != 0; ++level) {
    lua_getinfo(lua, "Sl", &frame);
    if (frame.currentline > 0 && chunk_name_ == frame.source) return note_line(frame.currentline);
  }
}

void Sandbox::write(std::string_view text) {
  const std::size_t copied = text.copy(output_.data() + output_size_, output_.size() - output_size_);
  output_size_ += copied;
  output_was_cut_ = output_was_cut_ || copied < text.size();
}

std::string Sandbox::describe_failure(int status) {
  const std::string_view file = std::string_view(chunk_name_).substr(1);
  const auto located = [&](std::string_view cause) { return fmt::format("{}:{}: {}", file, +line_, cause); };
  switch (overrun_) {
    case Overrun::Instructions:
      return located(fmt::format("stopped after {} million instructions in one turn. Is this loop endless?",
                                 kScriptInstructions / 1'000'000));
    case Overrun::ProcessorTime:
      return located(fmt::format(
          "stopped after {} s of work that instructions do not count. Is this a pattern that backtracks?",
          time_reserve_.count()));
    case Overrun::TotalTime:
      return located(fmt::format("stopped for taking over {} ms a turn, turn after turn. Do less in each.",
                                 kTotalTimeRegainedInARun.count()));
    case Overrun::Nesting: return located("calls are nested too deeply");
    case Overrun::None: break;
  }
  note_line(lua_);
  lua_Debug frame;
  if (status == LUA_ERRMEM) {
    if (lua_getstack(lua_, kLevelsOfEndlessRecursion, &frame) != 0) return located("stack overflow");
    return located(fmt::format("out of memory: a script may use {} MiB", kScriptMemoryBytes >> 20));
  }
  if (lua_type(lua_, -1) != LUA_TSTRING) {
    return located(fmt::format("error was called with a {} value", luaL_typename(lua_, -1)));
  }
  std::string message = lua_tostring(lua_, -1);
  // An error that is passed on gains a file and line each time, so its cause is at the end.
  if (message.size() > kMaxErrorBytes)
    message.replace(kMaxErrorBytes / 2, message.size() - kMaxErrorBytes, " ... ");
  // Most messages start with the file and line already, but with only the end of a long name.
  const std::string_view name_end = file.substr(file.size() - std::min<std::size_t>(file.size(), 40));
  const std::size_t found = message.substr(0, LUA_IDSIZE).find(std::string(name_end) + ":");
  if (found == std::string_view::npos) return located(message);
  return fmt::format("{}{}", file, message.substr(found + name_end.size()));
}

void* Sandbox::allocate(void* self, void* old, std::size_t old_size, std::size_t size) {
  auto& sandbox = *static_cast<Sandbox*>(self);
  // One instruction can make a string of any length. The sizes of tables vary between runs, so they are free.
  if (old == nullptr && old_size == LUA_TSTRING && size <= kScriptMemoryBytes &&
      running_sandbox == &sandbox) {
    const auto cost = static_cast<std::int64_t>(size / kStringBytesInAnInstruction);
    sandbox.instructions_used_ += cost;
    sandbox.allow_time_for(cost);
    if (sandbox.instructions_used_ > sandbox.instruction_limit_ + kInstructionsPerHook)
      sandbox.abandon(Overrun::Instructions);
  }
  return sandbox.uninterrupted([&] { return sandbox.resize(old, old_size, size); });
}

void* Sandbox::resize(void* old, std::size_t old_size, std::size_t size) {
  const std::size_t others = bytes_ - (old == nullptr ? 0 : sizeof(Block) + old_size);
  Block* block = nullptr;
  if (size != 0) {
    if (size > kScriptMemoryBytes || others + sizeof(Block) + size > kScriptMemoryBytes) return nullptr;
    block = new_block(size);
    if (block == nullptr) return nullptr;
    // For a new block, Lua passes the type of what it is making in place of a size.
    const std::size_t type = old == nullptr ? old_size : LUA_TNIL;
    block->serial = type == LUA_TTABLE || type == LUA_TFUNCTION || type == LUA_TTHREAD ? ++objects_ : 0;
    if (type == LUA_TUSERDATA) newest_userdata_ = block;
    if (old != nullptr) std::memcpy(block + 1, old, std::min(size, old_size));
  }
  if (old != nullptr) free_block(static_cast<Block*>(old) - 1, old_size);
  bytes_ = others + (size == 0 ? 0 : sizeof(Block) + size);
  return size == 0 ? nullptr : block + 1;
}

Sandbox::Block* Sandbox::new_block(std::size_t size) {
  const std::size_t steps = (size + kSpareSizeStep - 1) / kSpareSizeStep;
  if (steps < spare_.size() && spare_[steps] != nullptr) {
    --spare_count_;
    return std::exchange(spare_[steps], *reinterpret_cast<Block**>(spare_[steps] + 1));
  }
  auto* block = static_cast<Block*>(std::malloc(sizeof(Block) + steps * kSpareSizeStep));
  if (block == nullptr) return nullptr;
  *block = {&blocks_, blocks_.next};
  return blocks_.next = block->next->previous = block;
}

void Sandbox::free_block(Block* block, std::size_t size) {
  delete std::exchange(block->attachment, nullptr);
  const std::size_t steps = (size + kSpareSizeStep - 1) / kSpareSizeStep;
  if (steps < spare_.size() && spare_count_ < kMaxSpareBlocks) {
    ++spare_count_;
    *reinterpret_cast<Block**>(block + 1) = std::exchange(spare_[steps], block);
    return;
  }
  block->previous->next = block->next;
  block->next->previous = block->previous;
  std::free(block);
}

std::uint32_t Sandbox::serial_of(lua_State* lua, int index) {
  const void* start =
      lua_isthread(lua, index) ? lua_getextraspace(lua_tothread(lua, index)) : lua_topointer(lua, index);
  if (lua_iscfunction(lua, index) != 0) {
    // A C function with no upvalues is a bare pointer, not an allocation.
    if (lua_getupvalue(lua, index, 1) == nullptr) return 0;
    lua_pop(lua, 1);
  }
  return (static_cast<const Block*>(start) - 1)->serial;
}

}  // namespace snakepit::script
