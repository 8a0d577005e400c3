// Takes from this process all but the right to compute.
#pragma once

namespace snakepit::worker {

// From then on the process can read its standard input, write its standard output, and use a bounded amount
// of memory. Every other system call fails with EPERM. Throws std::system_error if the kernel refuses.
void confine();

}  // namespace snakepit::worker
