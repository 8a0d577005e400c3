#include "server/store/hidden_names.hpp"

#include <algorithm>
#include <cctype>
#include <cstring>
#include <set>

#include "common/base/text.hpp"
#include "common/protocol/replay_file.hpp"
#include "snakepit/v1/wire.pb.h"

namespace snakepit::server {
namespace {

// Whether the label is the name, or the name and the number that a room gives a player's second seat.
bool is_label_for(std::string_view label, const std::string& name) {
  return label == name || (label.starts_with(name + ' ') &&
                           label.find_first_not_of("0123456789", name.size() + 1) == std::string_view::npos);
}

// A quick test, which spares most bytes from being parsed.
bool may_mention(const saved::HiddenName& hidden, std::string_view bytes) {
  const auto has = [&](const std::string& part) {
    return memmem(bytes.data(), bytes.size(), part.data(), part.size()) != nullptr;
  };
  pb::Watcher with_id;
  with_id.set_player(hidden.player());
  return has(hidden.name()) || has(room_bot_name(hidden.name())) ||
         (hidden.erased() && has(with_id.SerializeAsString().substr(1)));
}

void visit_room_labels(pb::RoomState& room, const LabelVisitor& visit) {
  for (pb::Member& member : *room.mutable_members()) {
    visit(member.player(), *member.mutable_name());
    visit(0, *member.mutable_killer());
  }
  visit(0, *room.mutable_host());
  visit(0, *room.mutable_owner());
  for (std::string& kicked : *room.mutable_kicked()) visit(0, kicked);
}

// The server names the rooms of quick matches, as in "classic-7".
bool is_quick_room_of(std::string_view title, const std::string& mode) {
  return title.starts_with(mode + '-') &&
         title.find_first_not_of("0123456789", mode.size() + 1) == std::string_view::npos;
}

bool is_same_hiding(const saved::HiddenName& a, const saved::HiddenName& b) {
  return a.player() == b.player() && a.name() == b.name() && a.replacement() == b.replacement();
}

}  // namespace

std::string room_bot_name(const std::string& player_name) {
  constexpr std::string_view kSuffix = "'s bot";
  return std::string(clip_to_columns(player_name, kPlayerNameLimit.columns - kSuffix.size())).append(kSuffix);
}

void visit_labels(pb::Results& results, const LabelVisitor& visit) {
  for (pb::PlayerResult& row : *results.mutable_players()) {
    visit(row.player(), *row.mutable_name());
    visit(0, *row.mutable_killer());
  }
  for (pb::CupStanding& row : *results.mutable_cup_standings()) visit(row.player(), *row.mutable_name());
}

void visit_labels(saved::Cup& cup, const LabelVisitor& visit) {
  for (pb::CupStanding& row : *cup.mutable_players()) visit(row.player(), *row.mutable_name());
}

void visit_labels(saved::Participant& participant, const LabelVisitor& visit) {
  visit(participant.player(), *participant.mutable_name());
  visit(participant.player(), *participant.mutable_alias());
}

bool hide_labels(const saved::HiddenName& hidden,
                 const std::function<void(const LabelVisitor&)>& each_label) {
  std::set<std::string> labels;
  bool name_is_anothers = false;
  each_label([&](PlayerId player, const std::string& label) {
    if (player != hidden.player()) {
      name_is_anothers |= player != 0 && label == hidden.name();
    } else if (label == hidden.name() || (!label.empty() && !is_label_for(label, hidden.replacement()) &&
                                          (hidden.erased() || is_label_for(label, hidden.name())))) {
      labels.insert(label);
    }
  });
  if (!name_is_anothers) labels.insert(hidden.name());
  bool changed = false;
  const std::string bot = room_bot_name(hidden.name());
  const std::string new_bot = room_bot_name(hidden.replacement());
  each_label([&](PlayerId player, std::string& label) {
    if (!name_is_anothers && bot != new_bot && is_label_for(label, bot)) {
      label.replace(0, bot.size(), new_bot);
      changed = true;
      return;
    }
    if ((player != 0 && player != hidden.player()) || !labels.contains(label)) return;
    label =
        hidden.replacement() + (is_label_for(label, hidden.name()) ? label.substr(hidden.name().size()) : "");
    changed = true;
  });
  return changed;
}

bool hide_in_title(const saved::HiddenName& hidden, std::string& title) {
  const std::string name = ascii_lower(hidden.name());
  const std::string lower = ascii_lower(title);
  if (is_quick_room_of(lower, name)) return false;
  const auto in_a_word = [&](std::size_t at) {
    return at < title.size() && std::isalnum(static_cast<unsigned char>(title[at])) != 0;
  };
  for (std::size_t at = lower.find(name); at != std::string::npos; at = lower.find(name, at + 1)) {
    if (in_a_word(at - 1) || in_a_word(at + name.size())) continue;
    if (title == hidden.replacement()) return false;
    title = hidden.replacement();
    return true;
  }
  return false;
}

bool hide_in_info(const saved::HiddenName& hidden, pb::ReplayInfo& info) {
  const bool changed = hide_in_title(hidden, *info.mutable_room());
  return hide_labels(hidden, [&](const LabelVisitor& visit) { visit(0, *info.mutable_player()); }) || changed;
}

bool hide_in_stream(const saved::HiddenName& hidden, std::string& frames, pb::ReplayInfo* info) {
  struct Parsed {
    std::string_view frame;
    pb::ServerMessage message;
  };
  std::vector<Parsed> parsed;
  std::string_view rest = may_mention(hidden, frames) ? std::string_view(frames) : std::string_view();
  for (std::string_view payload, before = rest;
       take_frame(rest, kMaxServerFrameBytes, payload) == Framing::Whole; before = rest) {
    // The first byte has the number of the body. Most frames are snapshots, which have no names.
    const int body = payload.empty() ? 0 : static_cast<unsigned char>(payload[0]) >> 3;
    if (body == pb::ServerMessage::kDelta || body == pb::ServerMessage::kKeyframe) continue;
    if (pb::ServerMessage message; parse(payload, message) && (message.has_room() || message.has_results()))
      parsed.push_back({before.substr(0, before.size() - rest.size()), std::move(message)});
  }
  bool changed = hide_labels(hidden, [&](const LabelVisitor& visit) {
    if (info != nullptr) visit(0, *info->mutable_player());
    for (Parsed& each : parsed) {
      each.message.has_room() ? visit_room_labels(*each.message.mutable_room(), visit)
                              : visit_labels(*each.message.mutable_results(), visit);
    }
  });
  // A room that the player was never in only happens to have that word in its name.
  const bool was_there = changed;
  if (info != nullptr && was_there) hide_in_title(hidden, *info->mutable_room());
  for (Parsed& each : parsed) {
    if (!each.message.has_room()) continue;
    if (was_there) hide_in_title(hidden, *each.message.mutable_room()->mutable_name());
    changed |= hide_in_title(hidden, *each.message.mutable_room()->mutable_map_name());
  }
  if (!changed) return false;

  std::string rewritten;
  std::size_t copied = 0;
  for (const Parsed& each : parsed) {
    const auto start = static_cast<std::size_t>(each.frame.data() - frames.data());
    rewritten.append(frames, copied, start - copied);
    append_frame(rewritten, each.message);
    copied = start + each.frame.size();
  }
  frames = rewritten + frames.substr(copied);
  return true;
}

bool hide_in_replay(const saved::HiddenName& hidden, std::string& file) {
  if (!file.starts_with(kReplayMagic) || !may_mention(hidden, file)) return false;
  std::string_view rest = std::string_view(file).substr(kReplayMagic.size());
  std::string_view payload;
  pb::ReplayHeader header;
  if (take_frame(rest, kMaxServerFrameBytes, payload) != Framing::Whole || !parse(payload, header))
    return false;
  std::string stream(rest);
  if (!hide_in_stream(hidden, stream, header.mutable_info())) return false;
  file = std::string(kReplayMagic) + frame(header) + stream;
  return true;
}

bool hide_in_checkpoint(const saved::HiddenName& hidden, std::string& bytes) {
  saved::Checkpoint room;
  if (!may_mention(hidden, bytes) || !parse(bytes, room)) return false;
  bool changed = hide_labels(hidden, [&](const LabelVisitor& visit) {
    for (saved::Member& member : *room.mutable_roster()->mutable_members()) {
      visit(member.player(), *member.mutable_name());
      visit(0, *member.mutable_killer());
    }
    for (saved::Participant& known : *room.mutable_roster()->mutable_participants())
      visit_labels(known, visit);
    if (room.has_cup()) visit_labels(*room.mutable_cup(), visit);
    if (room.has_results()) visit_labels(*room.mutable_results(), visit);
  });
  changed |= hide_in_title(hidden, *room.mutable_map_name());
  if (!changed) return false;
  // As Room::hide_name() does, so that a seat that is still kept earns an erased player no score.
  for (saved::Member& member : *room.mutable_roster()->mutable_members()) {
    if (hidden.erased() && member.player() == hidden.player()) member.set_kind(pb::PLAYER_KIND_LOAD);
  }
  bytes = room.SerializeAsString();
  return true;
}

void HiddenNames::add(const saved::HiddenName& hidden) {
  const std::lock_guard lock(mutex_);
  std::erase_if(names_, [&](const saved::HiddenName& known) { return is_same_hiding(known, hidden); });
  names_.push_back(hidden);
}

bool HiddenNames::contains(const saved::HiddenName& hidden) const {
  const std::lock_guard lock(mutex_);
  return std::any_of(names_.begin(), names_.end(),
                     [&](const saved::HiddenName& known) { return is_same_hiding(known, hidden); });
}

std::vector<saved::HiddenName> HiddenNames::all() const {
  const std::lock_guard lock(mutex_);
  return names_;
}

}  // namespace snakepit::server
