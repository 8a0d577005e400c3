// Takes a name that the operator has erased or changed out of rooms and replays. Each function returns
// whether it changed anything, and changes nothing the second time.
#pragma once

#include <functional>
#include <mutex>
#include <string>
#include <vector>

#include "records.pb.h"
#include "server/runtime/ids.hpp"
#include "snakepit/v1/scores.pb.h"

namespace snakepit::server {

// What a player's script is called in a room. It has an id of its own, so only this links it to the player.
std::string room_bot_name(const std::string& player_name);

// Gets each label that stands for a player, with that player's id, or 0 where only the label is kept.
using LabelVisitor = std::function<void(PlayerId, std::string&)>;
void visit_labels(v1::Results& results, const LabelVisitor& visit);
void visit_labels(saved::Cup& cup, const LabelVisitor& visit);
void visit_labels(saved::Participant& participant, const LabelVisitor& visit);

// `each_label` must visit all labels of one room or replay, since those with an id explain those without.
bool hide_labels(const saved::HiddenName& hidden, const std::function<void(const LabelVisitor&)>& each_label);
// For the name of a room or a map, such as "Ann's den".
bool hide_in_title(const saved::HiddenName& hidden, std::string& title);

bool hide_in_info(const saved::HiddenName& hidden, v1::ReplayInfo& info);
// For frames of ServerMessage. `info` describes them, and may be null.
bool hide_in_stream(const saved::HiddenName& hidden, std::string& frames, v1::ReplayInfo* info = nullptr);
bool hide_in_replay(const saved::HiddenName& hidden, std::string& file);
bool hide_in_checkpoint(const saved::HiddenName& hidden, std::string& bytes);

// The names that have been hidden while this process has run, for the rooms that it loads later. Any thread
// may call it.
class HiddenNames {
 public:
  void add(const saved::HiddenName& hidden);
  bool contains(const saved::HiddenName& hidden) const;
  // Oldest first.
  std::vector<saved::HiddenName> all() const;

 private:
  mutable std::mutex mutex_;
  std::vector<saved::HiddenName> names_;
};

}  // namespace snakepit::server
