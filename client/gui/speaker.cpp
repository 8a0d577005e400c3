#include "client/gui/speaker.hpp"

#include <fcntl.h>
#include <unistd.h>

namespace snakepit::client::gui {
namespace {

// ALSA prints a page of complaints when it finds no sound card.
void open_audio_quietly() {
  const int errors = dup(STDERR_FILENO);
  const int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
  dup2(nowhere, STDERR_FILENO);
  InitAudioDevice();
  dup2(errors, STDERR_FILENO);
  close(nowhere);
  close(errors);
}

}  // namespace

Speaker::Speaker() {
  open_audio_quietly();
  if (!IsAudioDeviceReady()) return;
  for (std::size_t cue = 0; cue < kCueCount; ++cue) {
    std::vector<std::int16_t> samples = synthesize(static_cast<Cue>(cue));
    voices_.push_back(
        {LoadSoundFromWave({static_cast<unsigned>(samples.size()), kSampleRate, 16, 1, samples.data()})});
  }
}

Speaker::~Speaker() {
  for (const Voice& voice : voices_) UnloadSound(voice.sound);
  if (IsAudioDeviceReady()) CloseAudioDevice();
}

void Speaker::play(const Volumes& volumes) {
  for (std::size_t cue = 0; cue < voices_.size(); ++cue) {
    Voice& voice = voices_[cue];
    // A bot's meal must not cut off yours.
    if (volumes[cue] == 0 || (volumes[cue] < voice.volume && IsSoundPlaying(voice.sound))) continue;
    voice.volume = volumes[cue];
    SetSoundVolume(voice.sound, voice.volume);
    PlaySound(voice.sound);
  }
}

}  // namespace snakepit::client::gui
