// An App whose server, replay file and keyboard all do what a scenario says.
#pragma once

#include <functional>

#include "client/ui/app.hpp"
#include "scenario.pb.h"

namespace snakepit::client {

// What a client adds to the App. `size` is from Step.resize, or 0 for a usual screen.
struct Frontend {
  std::function<void(const App&, const View&, bool follows, Time)> take;
  std::function<void(const App&, std::uint32_t size, Time)> draw;
};

void play_live(const fuzz::Scenario& scenario, const Frontend& frontend);
void play_as_replay(const fuzz::Scenario& scenario, const Frontend& frontend);

}  // namespace snakepit::client
