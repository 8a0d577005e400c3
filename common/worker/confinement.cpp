#include "common/worker/confinement.hpp"

#include <linux/futex.h>
#include <seccomp.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <fstream>
#include <memory>
#include <system_error>

namespace snakepit::worker {
namespace {

// Eight scripts at their own limit, a replay at its limit, and the allocator's slack.
constexpr rlim_t kMemoryBytes = rlim_t{768} << 20;

void require(int error, const char* what) {
  if (error != 0) throw std::system_error(error, std::generic_category(), what);
}

void set_limit(int resource, rlim_t most) {
  const rlimit limit{most, most};
  require(setrlimit(resource, &limit) == 0 ? 0 : errno, "cannot set a resource limit");
}

// Allocators and sanitizers reserve address space at the start, so the limit counts from what is mapped now.
void limit_memory() {
  rlim_t pages = 0;
  std::ifstream("/proc/self/statm") >> pages;
  rlimit inherited{};
  getrlimit(RLIMIT_AS, &inherited);
  set_limit(RLIMIT_AS, std::min(inherited.rlim_max, pages * sysconf(_SC_PAGESIZE) + kMemoryBytes));
  // If the machine runs out, the kernel ends a worker before the server.
  std::ofstream("/proc/self/oom_score_adj") << 1000;
}

void install_filter() {
  const std::unique_ptr<void, void (*)(void*)> filter(seccomp_init(SCMP_ACT_ERRNO(EPERM)), seccomp_release);
  constexpr const char* kFailure = "cannot install a seccomp filter";
  require(filter ? 0 : ENOSYS, kFailure);
  const auto allow = [&](int call, std::initializer_list<scmp_arg_cmp> conditions) {
    require(
        -seccomp_rule_add_array(filter.get(), SCMP_ACT_ALLOW, call, conditions.size(), conditions.begin()),
        kFailure);
  };
  allow(SCMP_SYS(read), {{0, SCMP_CMP_EQ, STDIN_FILENO, 0}});
  allow(SCMP_SYS(write), {{0, SCMP_CMP_EQ, STDOUT_FILENO, 0}});
  for (const int call : {SCMP_SYS(mmap), SCMP_SYS(mprotect)})
    allow(call, {{2, SCMP_CMP_MASKED_EQ, PROT_EXEC, 0}});
  for (const int call : {SCMP_SYS(brk), SCMP_SYS(munmap), SCMP_SYS(mremap), SCMP_SYS(madvise),
                         SCMP_SYS(clock_gettime), SCMP_SYS(rt_sigreturn), SCMP_SYS(exit_group)}) {
    allow(call, {});
  }
  // glibc wakes the waiters of a one-time initialization even if there are none, and aborts if it cannot.
  allow(SCMP_SYS(futex), {{1, SCMP_CMP_EQ, FUTEX_WAKE_PRIVATE, 0}});
  // AddressSanitizer asks where the signal stack is at each throw. This lets nothing set one.
  allow(SCMP_SYS(sigaltstack), {{0, SCMP_CMP_EQ, 0, 0}});
  require(-seccomp_attr_set(filter.get(), SCMP_FLTATR_API_SYSRAWRC, 1), kFailure);
  require(-seccomp_load(filter.get()), kFailure);
}

}  // namespace

void confine() {
  limit_memory();
  for (const int resource : {RLIMIT_CORE, RLIMIT_FSIZE, RLIMIT_NOFILE, RLIMIT_NPROC}) set_limit(resource, 0);
  install_filter();
}

}  // namespace snakepit::worker
