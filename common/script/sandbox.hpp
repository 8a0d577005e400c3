// One Lua state, with limits on its instructions, memory, processor time and output.
//
// Instructions are the limit that a script meets, since they are the same on any machine. Processor time that
// its instructions do not explain, such as that of a pattern that backtracks, comes out of one reserve for
// all runs.
//
// A Lua error cannot enforce a limit: pcall catches it, and message handlers and __close run after it with
// hooks off. So a script that overruns is abandoned. Control jumps straight out of Lua, the state is never
// touched again, and its memory is freed from a list. No function that Lua calls may therefore hold an object
// with a destructor, except inside uninterrupted().
#pragma once

#include <array>
#include <atomic>
#include <csetjmp>
#include <csignal>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "common/protocol/basics.hpp"

struct lua_State;
struct lua_Debug;

namespace snakepit::script {

// Instructions and output are for each run().
constexpr std::int64_t kScriptInstructions = 5'000'000;
constexpr std::size_t kScriptMemoryBytes = 32 * 1024 * 1024;
constexpr std::size_t kScriptOutputBytes = 4096;

class Sandbox {
 public:
  // An object that lives as long as one of Lua's userdata.
  struct Attachment {
    virtual ~Attachment() = default;
  };

  Sandbox(const std::string& file_name, Seconds time_reserve);
  ~Sandbox();
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;

  // Calls `body` with `argument` as a light userdata. Once a run has failed, it does nothing.
  void run(int (*body)(lua_State*), void* argument);

  const std::string& error() const { return error_; }
  std::string_view output() const { return {output_.data(), output_size_}; }
  bool output_was_cut() const { return output_was_cut_; }
  // The line on which the latest run read table[cell] and missed an equal cell, or 0.
  int missed_cell_line() const { return missed_cell_line_; }

  // The rest is for functions that Lua calls.
  static Sandbox& of(lua_State* lua);
  const char* chunk_name() const { return chunk_name_.c_str(); }
  void write(std::string_view text);
  // Counts a library function's work against the instructions.
  void charge(lua_State* lua, std::int64_t instructions);
  void refund(std::int64_t instructions) { instructions_used_ -= instructions; }
  // For work that is done for the script free of charge, and would otherwise use up its reserve of time.
  void allow_time_for(std::int64_t instructions) { recent_work_ = recent_work_ + instructions; }
  // Call it for each new coroutine, since Lua counts each one's instructions apart.
  void count_coroutine(lua_State* lua, lua_State* coroutine);
  std::int64_t instructions_used() const { return instructions_used_; }  // In all runs.
  std::int64_t runs() const { return runs_; }
  // Runs code that allocates, which the processor time limit must not cut short. It must not call Lua.
  template <typename Body>
  auto uninterrupted(Body body) {
    const Uninterrupted section(*this);
    return body();
  }
  void attach_to_newest_userdata(std::unique_ptr<Attachment> attachment) {
    newest_userdata_->attachment = attachment.release();
  }
  // Remembers the script's line, for a failure that comes with none.
  void note_line(lua_State* lua);
  void note_line(int line) { line_ = line; }
  void note_missed_cell(lua_State* lua) {
    note_line(lua);
    missed_cell_line_ = line_;
  }
  // Numbers tables, functions and coroutines in the order that they were made, to stand in for addresses.
  static std::uint32_t serial_of(lua_State* lua, int index);

 private:
  enum class Overrun { None, Instructions, ProcessorTime, TotalTime, Nesting };

  struct alignas(std::max_align_t) Block {
    Block* previous;
    Block* next;
    Attachment* attachment;  // Owned.
    std::uint32_t serial;
  };

  class Uninterrupted {
   public:
    explicit Uninterrupted(Sandbox& sandbox) : sandbox_(sandbox) { set(1); }
    ~Uninterrupted() { set(0); }

   private:
    void set(int allocating) {
      std::atomic_signal_fence(std::memory_order_seq_cst);
      sandbox_.allocating_ = allocating;
      std::atomic_signal_fence(std::memory_order_seq_cst);
    }

    Sandbox& sandbox_;
  };

  static void* allocate(void* self, void* old, std::size_t old_size, std::size_t size);
  static void on_count(lua_State* lua, lua_Debug* where);
  static void on_coroutine_count(lua_State* lua, lua_Debug* where);
  static void on_alarm(int signal);
  void* resize(void* old, std::size_t old_size, std::size_t size);
  Block* new_block(std::size_t size);
  void free_block(Block* block, std::size_t size);
  int resume();
  [[noreturn]] void abandon(Overrun overrun);
  std::string describe_failure(int status);

  std::string chunk_name_;
  Seconds time_reserve_;
  std::string error_;

  Block blocks_{&blocks_, &blocks_};  // A circular list of all Lua's allocations.
  Block* newest_userdata_ = nullptr;
  std::size_t bytes_ = 0;
  // Small blocks that Lua has freed, by size, since scripts make and drop cells by the million. They stay in
  // `blocks_`, and each holds a pointer to the next.
  std::array<Block*, 17> spare_{};
  std::size_t spare_count_ = 0;
  std::uint32_t objects_ = 0;

  sigjmp_buf escape_jump_{};
  std::uintptr_t stack_base_ = 0;
  std::int64_t runs_ = 0;
  std::int64_t instructions_used_ = 0;
  std::int64_t instruction_limit_ = 0;     // For instructions_used_, in this run.
  volatile std::int64_t recent_work_ = 0;  // In instructions, since the last alarm.
  volatile std::int64_t reserve_left_ns_;
  volatile std::int64_t total_left_ns_;
  volatile std::sig_atomic_t allocating_ = 0;
  volatile std::sig_atomic_t line_ = 1;
  volatile Overrun overrun_ = Overrun::None;

  std::array<char, kScriptOutputBytes> output_{};
  std::size_t output_size_ = 0;
  bool output_was_cut_ = false;
  int missed_cell_line_ = 0;

  lua_State* lua_;  // Last, since making it uses the rest.
};

}  // namespace snakepit::script
