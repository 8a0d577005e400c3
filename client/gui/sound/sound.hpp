// The game's sounds: which of them a snapshot calls for, and their samples, which are computed.
#pragma once

#include <array>
#include <vector>

#include "common/view/view.hpp"

namespace snakepit::client::gui {

enum class Cue : std::uint8_t { Eat, Gem, Poison, Flute, Warning, Charm, Shed, Death, Win, Go };
constexpr std::size_t kCueCount = static_cast<std::size_t>(Cue::Go) + 1;
constexpr int kSampleRate = 44100;

// Mono.
std::vector<std::int16_t> synthesize(Cue cue);

// By Cue, from 0 (not played) to 1. Your own snake is loud and the others are faint.
using Volumes = std::array<float, kCueCount>;
Volumes cues_of(const View& view, std::optional<SeatId> own, SnakeState own_before);

}  // namespace snakepit::client::gui
