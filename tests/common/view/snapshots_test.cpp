// Bots list every segment of every snake, so a few bytes from a server must not stand for millions of them.
#include "common/view/snapshots.hpp"

#include <gtest/gtest.h>

#include "common/grid/check.hpp"
#include "common/protocol/convert.hpp"

namespace snakepit {
namespace {

// Its snakes shuttle between two cells behind a scrolling board, where nothing collides. Its check value is
// true.
pb::Keyframe piled_up(SeatId seats, std::uint32_t cells, std::uint32_t growing) {
  pb::Keyframe keyframe;
  keyframe.set_width(kMaxSide);
  keyframe.set_height(kMaxSide);
  keyframe.set_origin(100);
  keyframe.set_seats(seats);
  keyframe.mutable_traits()->set_scrolls(true);
  keyframe.add_ground(0);
  keyframe.add_ground(kMaxSide * kMaxSide);
  std::uint64_t sum = 0;
  for (SeatId seat = 0; seat < seats; ++seat) {
    pb::Status& status = *keyframe.add_statuses();
    status.set_seat(seat);
    status.set_state(pb::SNAKE_STATE_ALIVE);
    status.set_cells(cells);
    status.set_growing(growing);
    pb::Body& body = *keyframe.add_bodies();
    body.set_seat(seat);
    body.set_x(50);
    body.set_heading(pb::DIRECTION_LEFT);
    body.set_path(std::string(packed_bytes(cells - 1), '\xdd'));  // Right, left, right, left.
    sum += snake_term(seat, {50, 0}, from_wire(status), 0);
    for (std::uint32_t i = 0; i < cells; ++i) sum += body_term(seat, {i % 2 == 0 ? 50 : 51, 0});
  }
  keyframe.set_check(check_value(sum, 0));
  return keyframe;
}

TEST(Snapshots, ASnakeHasAtMost255SegmentsToCome) {
  View view;
  EXPECT_TRUE(apply_keyframe(view, piled_up(1, 1, 255)));
  for (const std::uint32_t growing : {256U, UINT32_MAX}) {
    EXPECT_FALSE(apply_keyframe(view, piled_up(1, 1, growing))) << growing;
    EXPECT_EQ(view.snakes.at(0).growing, 0);
  }
}

TEST(Snapshots, SnakesTogetherCoverAtMostTwiceTheLargestBoard) {
  View view;
  EXPECT_TRUE(apply_keyframe(view, piled_up(64, 2048, 0)));
  EXPECT_FALSE(apply_keyframe(view, piled_up(64, 2049, 0)));
}

}  // namespace
}  // namespace snakepit
