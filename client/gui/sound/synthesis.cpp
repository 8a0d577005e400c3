#include <cmath>
#include <numbers>

#include "client/gui/sound/sound.hpp"
#include "common/grid/random.hpp"

namespace snakepit::client::gui {
namespace {

enum class Voice { Bell, Pipe, Buzz, Hiss };

struct Note {
  Voice voice;
  int start_ms;
  int length_ms;
  double from_hz;  // For a hiss, where its filter cuts off.
  double to_hz = from_hz;
};

std::vector<Note> score_of(Cue cue) {
  using enum Voice;
  switch (cue) {
    case Cue::Eat: return {{Bell, 0, 90, 420, 760}, {Bell, 55, 130, 880, 990}};
    case Cue::Gem:
      return {{Bell, 0, 220, 1047}, {Bell, 55, 220, 1319}, {Bell, 110, 220, 1568}, {Bell, 165, 380, 2093}};
    case Cue::Poison: return {{Buzz, 0, 170, 290, 220}, {Buzz, 140, 300, 208, 120}};
    case Cue::Flute: return {{Pipe, 0, 130, 784}, {Pipe, 110, 130, 988}, {Pipe, 220, 260, 1175}};
    case Cue::Warning:
      return {{Pipe, 0, 180, 587}, {Pipe, 170, 180, 622}, {Pipe, 340, 180, 740}, {Pipe, 510, 380, 784}};
    case Cue::Charm:
      return {{Pipe, 0, 160, 880},   {Pipe, 150, 160, 784}, {Pipe, 300, 160, 740},
              {Pipe, 450, 160, 622}, {Pipe, 600, 420, 587}, {Bell, 0, 1000, 147}};
    case Cue::Shed: return {{Hiss, 0, 160, 2500, 7000}, {Hiss, 120, 260, 7000, 3000}};
    case Cue::Death: return {{Hiss, 0, 320, 3000, 200}, {Buzz, 0, 520, 240, 50}, {Bell, 0, 260, 130, 45}};
    case Cue::Win:
      return {{Bell, 0, 200, 523},    {Bell, 110, 200, 659}, {Bell, 220, 200, 784},
              {Bell, 330, 750, 1047}, {Pipe, 330, 650, 659}, {Pipe, 330, 650, 392}};
    case Cue::Go: return {{Pipe, 0, 80, 587}, {Bell, 70, 240, 880}};
  }
  return {};
}

std::size_t samples_in(int ms) { return static_cast<std::size_t>(ms) * kSampleRate / 1000; }

void mix_in(const Note& note, std::vector<double>& track) {
  constexpr double kTurn = 2 * std::numbers::pi;
  constexpr double kAttackSeconds = 0.004;  // Any shorter and the note starts with a click.
  const std::size_t start = samples_in(note.start_ms);
  const std::size_t count = samples_in(note.length_ms);
  track.resize(std::max(track.size(), start + count));
  Random noise;
  double phase = 0;
  double filtered = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const double seconds = static_cast<double>(i) / kSampleRate;
    const double left = 1 - static_cast<double>(i + 1) / static_cast<double>(count);
    const double turn = kTurn * std::lerp(note.to_hz, note.from_hz, left) / kSampleRate;
    phase += turn;
    double value = 0;
    switch (note.voice) {
      case Voice::Bell: value = (std::sin(phase) + 0.3 * left * std::sin(2 * phase)) * left * left; break;
      case Voice::Pipe: {
        const double wavering = phase + std::sin(kTurn * 6 * seconds);
        value = (std::sin(wavering) + 0.2 * std::sin(3 * wavering)) * std::min(1.0, 3 * left) * 0.6;
        break;
      }
      case Voice::Buzz: value = std::tanh(3 * std::sin(phase)) * left * 0.7; break;
      case Voice::Hiss:
        filtered += (noise.between(-1000, 1000) / 700.0 - filtered) * (1 - std::exp(-turn));
        value = filtered * left;
        break;
    }
    track[start + i] += value * std::min(1.0, seconds / kAttackSeconds);
  }
}

}  // namespace

std::vector<std::int16_t> synthesize(Cue cue) {
  std::vector<double> track;
  for (const Note& note : score_of(cue)) mix_in(note, track);
  // Half of full scale at most, which leaves room for two at once.
  std::vector<std::int16_t> samples;
  samples.reserve(track.size());
  for (const double value : track)
    samples.push_back(static_cast<std::int16_t>(std::tanh(value * 0.8) * 16000));
  return samples;
}

}  // namespace snakepit::client::gui
