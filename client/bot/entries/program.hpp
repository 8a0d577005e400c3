// A controller that runs a program, writes it a line of JSON for each move, and reads the move that it
// prints.
#pragma once

#include "client/bot/entries/entry_names.hpp"
#include "common/contest/controller.hpp"

namespace snakepit::client::bot::entries {

// The shell runs the command, with no sandbox. Throws std::invalid_argument if it is empty.
contest::BotType program_bot(std::string_view command);

// First those of the last file in the command, so that "python3 bots/ann.py" is ann.
NameChoices names_for_command(std::string_view command);

}  // namespace snakepit::client::bot::entries
