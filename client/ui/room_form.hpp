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
  struct Field {
    std::string text;
    std::string mode;  // In which it was set: one of the server's, or empty for a cup.
  };

  // The mode, or nothing for a cup.
  std::string game() const { return cup_.empty() ? fields_.at("mode").text : ""; }
  bool plays_rounds(const std::string& mode) const;
  bool offers(const RoomOption& option) const;
  // Empty if it was set for a mode in which it means something else.
  std::string value(const RoomOption& option) const;
  void set(const RoomOption& option, std::string text) { fields_[option.flag] = {std::move(text), game()}; }
  std::vector<std::string> choices(const RoomOption& option) const;
  std::vector<std::string> mode_names() const;
  Row option_row(const RoomOption& option, const std::function<void()>& submit);
  void add_cup_rows(const RoomOption& option, const std::function<void()>& submit, std::vector<Row>& rows);
  void change(const RoomOption& option, Key key);
  void change_cup_game(std::size_t index, int step);

  pb::Welcome server_;
  std::optional<std::string> name_;
  std::string password_;
  std::map<std::string_view, Field> fields_;  // By flag.
  std::vector<std::string> cup_;
  bool appends_digits_ = false;  // False until the selected number has been edited.
  std::string own_map_;          // A map from a file: its label, and its text.
  std::string own_map_text_;
};

// The server's sentence about a mode, or nothing.
std::string mode_summary(const pb::Welcome& server, std::string_view mode);

}  // namespace snakepit::client
