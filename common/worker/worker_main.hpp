// The inside of a worker process. The server and snakepit-bot each start themselves again as their workers.
#pragma once

namespace snakepit::worker {

constexpr const char* kWorkerArgument = "--script-worker";

// Call it first in main(). It returns only if the program was not started as a worker.
void serve_if_worker(int argc, char** argv);

}  // namespace snakepit::worker
