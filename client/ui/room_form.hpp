// The form that makes a room or changes one: a field for each of room_options().
#pragma once

#include <map>

#include "client/ui/menu.hpp"
#include "common/protocol/room_options.hpp"
#include "snakepit/v1/wire.pb.h"

namespace snakepit::client {

class RoomForm {
 public:
  RoomForm() = default;
  // `name` is absent for a room that exists already.
  RoomForm(const pb::Welcome& server, const pb::RoomSettings& settings, std::optional<std::string> name);

  // They refer to this form. Accept on any of them calls `submit`.
  std::vector<Row> rows(const std::function<void()>& submit);

  bool makes_room() const { return name_.has_value(); }
  // Throws std::invalid_argument with a sentence about the first bad field.
  pb::Join request() const;

 private:
  std::vector<std::string> choices(const RoomOption& option) const;
  void change(const RoomOption& option, Key key);

  pb::Welcome server_;
  std::optional<std::string> name_;
  std::string password_;
  std::map<std::string_view, std::string> values_;  // By flag.
  std::string own_map_;                             // A map from a file: its label, and its text.
  std::string own_map_text_;
};

// The server's sentence about a mode, or nothing.
std::string mode_summary(const pb::Welcome& server, std::string_view mode);

}  // namespace snakepit::client
