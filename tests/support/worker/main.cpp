// A program that is nothing but a worker, for the tests that start workers.
#include "common/worker/worker_main.hpp"

int main(int argc, char** argv) {
  snakepit::worker::serve_if_worker(argc, argv);
  return 2;
}
