// The part of apply() that changes the board. Both return false if the snapshot does not fit or its check
// value differs.
#pragma once

#include "common/view/view.hpp"

namespace snakepit {

bool apply_keyframe(View& view, const pb::Keyframe& keyframe);
bool apply_delta(View& view, const pb::Delta& delta);

}  // namespace snakepit
