// A room's link and its QR code.
#pragma once

#include "client/gui/screens/painter.hpp"

namespace snakepit::client::gui {

constexpr Vec kInviteSize{470, 270};

// The code over the link, in a space as high as kInviteSize. A long link takes a line more.
void paint_invite(const Painter& painter, const std::string& link, Vec centre, float width = kInviteSize.x);

}  // namespace snakepit::client::gui
