// The one table of settings. It drives the file, the variables, the flags and --help.
#pragma once

#include "server/config/config.hpp"
#include "server/config/setting.hpp"

namespace snakepit::server {

// Its rows write to `config`.
Settings settings_of(Config& config);

bool needed_for(Purpose purpose, const Setting& setting);

}  // namespace snakepit::server
