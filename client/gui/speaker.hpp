// Plays the cues. With no audio device it is silent.
#pragma once

#include <raylib.h>

#include "client/gui/sound/sound.hpp"

namespace snakepit::client::gui {

class Speaker {
 public:
  Speaker();
  ~Speaker();
  Speaker(const Speaker&) = delete;
  Speaker& operator=(const Speaker&) = delete;

  void play(const Volumes& volumes);

 private:
  struct Voice {
    Sound sound;
    float volume = 0;
  };

  std::vector<Voice> voices_;  // By Cue.
};

}  // namespace snakepit::client::gui
