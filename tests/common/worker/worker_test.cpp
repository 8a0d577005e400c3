// Worker processes: what they may not do, and that they play the same games.
#include <fcntl.h>
#include <gmock/gmock.h>
#include <seccomp.h>
#include <sys/mman.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>

#include "common/worker/confinement.hpp"
#include "common/worker/remote_script.hpp"
#include "common/worker/runner.hpp"
#include "tests/support/process.hpp"

namespace snakepit::worker {
namespace {

using testing::HasSubstr;

constexpr const char* kHungry = R"(
function move(board)
  print(board.tick, math.random(100))
  local path = board.path(board.you.head, board.food)
  return path and path[1]
end)";

struct ForbiddenCall {
  const char* name;
  long (*make)();
};

const std::array kForbiddenCalls{
    ForbiddenCall{"Open", [] { return syscall(SYS_openat, AT_FDCWD, "/dev/null", O_RDONLY); }},
    ForbiddenCall{"Socket", [] { return syscall(SYS_socket, AF_INET, SOCK_STREAM, 0); }},
    ForbiddenCall{"Fork", [] { return syscall(SYS_clone, SIGCHLD, 0, 0, 0, 0); }},
    ForbiddenCall{"Exec", [] { return syscall(SYS_execve, "/bin/false", nullptr, nullptr); }},
    ForbiddenCall{"Signal", [] { return syscall(SYS_kill, 0, 0); }},
    ForbiddenCall{"Trace", [] { return syscall(SYS_ptrace, PTRACE_TRACEME, 0, 0, 0); }},
    ForbiddenCall{"RaisePriority", [] { return syscall(SYS_setpriority, PRIO_PROCESS, 0, 19); }},
    ForbiddenCall{"ChangeLimits", [] { return syscall(SYS_prlimit64, 0, RLIMIT_CPU, nullptr, nullptr); }},
    ForbiddenCall{"WriteElsewhere", [] { return syscall(SYS_write, STDERR_FILENO, "", 0); }},
    ForbiddenCall{"MapCode",
                  [] { return syscall(SYS_mmap, 0, 4096, PROT_EXEC, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0); }},
};

// Exits with the call's errno, or 0 if it succeeds.
void call_confined(long (*make)()) {
  confine();
  syscall(SYS_exit_group, make() == -1 ? errno : 0);
}

struct Confinement : testing::TestWithParam<ForbiddenCall> {};

TEST_P(Confinement, Forbids) {
  EXPECT_EXIT(call_confined(GetParam().make), testing::ExitedWithCode(EPERM), "");
}

INSTANTIATE_TEST_SUITE_P(Calls, Confinement, testing::ValuesIn(kForbiddenCalls),
                         [](const auto& call) { return call.param.name; });

TEST(Confined, MemoryIsLimited) {
  const auto map_a_gibibyte = [] {
    return syscall(SYS_mmap, 0, 1L << 30, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  };
  EXPECT_EXIT(call_confined(map_a_gibibyte), testing::ExitedWithCode(ENOMEM), "");
}

struct Workers : testing::Test {
  Workers() {
    std::signal(SIGPIPE, SIG_IGN);
    pb::RoomSettings duel;
    duel.set_mode("duel");
    plan = {{contest::script_bot("my", {"my.lua", kHungry}), *contest::built_in_bot("greedy")},
            {"my", "greedy"},
            "game-",
            contest::contest_settings(duel, 2),
            200};
  }

  std::string proc(const char* file) { return fmt::format("/proc/{}/{}", runner.process().pid(), file); }

  Launch launch{built("test-worker")};
  Runner runner{launch};
  contest::Contest plan;
  contest::Pairing pairing{1, 7, {0, 1}};
};

TEST_F(Workers, PlayTheSameGameAsThisProcess) {
  const contest::GameRecord here = contest::play_game(plan, pairing).value();
  ASSERT_GT(here.outcome.ticks, 5);
  const contest::GameRecord whole = runner.play(plan, pairing, {}).value();
  plan.host = contest::host_locally;
  const contest::GameRecord by_moves = runner.play(plan, pairing, {}).value();
  for (const contest::GameRecord* record : {&whole, &by_moves}) {
    EXPECT_EQ(record->logs, here.logs);
    EXPECT_EQ(record->outcome.winner, here.outcome.winner);
    EXPECT_EQ(record->replay.size(), here.replay.size());
  }
}

TEST_F(Workers, HaveNoVariables) { EXPECT_EQ(contents_of(proc("environ")), ""); }

TEST_F(Workers, HaveOnlyTheirTwoPipes) {
  const int inheritable = open("/dev/null", O_RDONLY);
  std::vector<std::string> files;
  for (const auto& file : std::filesystem::directory_iterator(proc("fd")))
    files.push_back(std::filesystem::read_symlink(file));
  close(inheritable);
  EXPECT_THAT(files, testing::ElementsAre(testing::StartsWith("pipe:"), testing::StartsWith("pipe:")));
}

TEST_F(Workers, RunUnderAFilter) { EXPECT_THAT(contents_of(proc("status")), HasSubstr("Seccomp:\t2")); }

TEST_F(Workers, TakeTheLowestPriorityIfAsked) {
  Process process({launch.program, true});
  process.start();
  EXPECT_EQ(sched_getscheduler(process.pid()), SCHED_IDLE);
}

TEST_F(Workers, AreStartedAgainAfterTheyEnd) {
  const pid_t first = runner.process().pid();
  kill(first, SIGKILL);
  ASSERT_TRUE(eventually([&] { return runner.process().pid() != first; }));
  EXPECT_TRUE(runner.play(plan, pairing, {}));
}

TEST_F(Workers, ACrashIsTheScriptsFatalError) {
  RemoteScript script(runner.process(), {"my.lua", kHungry}, 1, {});
  kill(runner.process().pid(), SIGXCPU);
  EXPECT_EQ(script.start().fatal_error, "my.lua: it used more processor time than its process is given");
}

TEST_F(Workers, AKillIsNotTheScriptsFault) {
  RemoteScript script(runner.process(), {"my.lua", kHungry}, 1, {});
  kill(runner.process().pid(), SIGKILL);
  EXPECT_THROW(script.start(), Killed);
}

TEST_F(Workers, AStoppedGameHasNoRecord) {
  std::stop_source stop;
  stop.request_stop();
  EXPECT_FALSE(runner.play(plan, pairing, stop.get_token()));
}

TEST_F(Workers, RunNoScriptIfNoneCanBeConfined) {
  const auto play_without_seccomp = [this] {
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
    for (const int call : {SCMP_SYS(seccomp), SCMP_SYS(prctl)})
      seccomp_rule_add(filter, SCMP_ACT_ERRNO(EINVAL), call, 0);
    seccomp_load(filter);
    try {
      runner.play(plan, pairing, {});
    } catch (const Unavailable& error) {
      std::fputs(error.what(), stderr);
      _exit(3);
    }
  };
  EXPECT_EXIT(play_without_seccomp(), testing::ExitedWithCode(3),
              "Scripts cannot run here.*cannot install a seccomp filter");
}

}  // namespace
}  // namespace snakepit::worker
