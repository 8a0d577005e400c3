// snakepit-bot load: its flags and its output.
#pragma once

namespace CLI {
class App;
}

namespace snakepit::client::load {

// The subcommand runs as its callback, and leaves the exit status in `status`.
void add_command(CLI::App& app, int& status);

}  // namespace snakepit::client::load
