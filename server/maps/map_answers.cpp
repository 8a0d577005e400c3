#include "server/maps/map_answers.hpp"

#include <fmt/format.h>

#include "common/base/text.hpp"

namespace snakepit::server {
namespace {

std::string unreachable_bits(const Map& map) {
  std::string bits((map.ground.size() + 7) / 8, '\0');
  bool any = false;
  for (std::size_t i = 0; i < map.ground.size(); ++i) {
    if (map.ground[i] != Ground::Open || map.reachable[i]) continue;
    bits[i / 8] = static_cast<char>(bits[i / 8] | 1 << i % 8);
    any = true;
  }
  return any ? bits : "";
}

pb::MapSource to_source(const MapReview& review) {
  pb::MapSource source;
  source.set_text(review.text);
  for (const MapProblem& problem : review.problems) {
    pb::MapProblem& marked = *source.add_problems();
    marked.set_x(problem.cell.x);
    marked.set_y(problem.cell.y);
    marked.set_cause(problem.cause);
  }
  source.set_unreachable(unreachable_bits(review.map));
  source.set_wraps(review.map.board.wrap);
  source.set_note(review.note);
  return source;
}

}  // namespace

pb::MapSource source_of_file(std::string_view file) {
  try {
    return to_source(review_map(file));
  } catch (const MapError& error) {
    throw std::invalid_argument(fmt::format("The map has a fault at {}.", error.what()));
  }
}

pb::MapSource source_of_named(const NamedMaps& maps, const std::string& name) {
  const auto found = maps.find(name_key(name.substr(0, kRoomNameLimit.bytes)));
  if (found == maps.end()) throw std::invalid_argument("This server has no map of that name.");
  return source_of(*found->second);
}

pb::MapSource source_of_arena(const pb::MapSize& size, std::uint64_t seed) {
  constexpr std::uint32_t kBorder = 2;
  constexpr std::uint32_t kLeast = kMinSide + kBorder;
  constexpr std::uint32_t kMost = kMaxSide;
  if (std::min(size.width(), size.height()) < kLeast || std::max(size.width(), size.height()) > kMost)
    throw std::invalid_argument(fmt::format("A generated map has sides of {} to {} cells.", kLeast, kMost));
  return source_of(generate_arena(
      {static_cast<int>(size.width() - kBorder), static_cast<int>(size.height() - kBorder)}, seed));
}

pb::MapSource source_of(const Map& map) { return to_source(review_map(map)); }

std::string playable_text(std::string_view file) {
  const pb::MapSource source = source_of_file(file);
  if (source.problems().empty()) return source.text();
  const pb::MapProblem& first = source.problems(0);
  throw std::invalid_argument(fmt::format("The map has a fault at row {}, column {}: {}.", first.y() + 1,
                                          first.x() + 1, first.cause()));
}

}  // namespace snakepit::server
