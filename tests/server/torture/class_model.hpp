// What a class's room must do, as its manual says, with none of the server's code. People are numbered, and 0
// owns it.
#pragma once

#include <map>
#include <set>
#include <vector>

namespace snakepit::server {

class ClassModel {
 public:
  static constexpr int kOwner = 0;
  enum class Entry { Allowed, Kicked, NeedsPassword, Locked };

  Entry entry(int person, bool has_link, bool wants_seat) const {
    if (person == kOwner) return Entry::Allowed;
    if (is_private && !has_link && !invited_.contains(person)) return Entry::NeedsPassword;
    if (kicked_.contains(person)) return Entry::Kicked;
    return wants_seat && locked_ && !admitted_.contains(person) ? Entry::Locked : Entry::Allowed;
  }

  void enter(int person, bool takes_seat) {
    invited_.insert(person);
    if (takes_seat) admitted_.insert(person);
  }

  bool is_kicked(int person) const { return kicked_.contains(person); }
  void kick(int person) { kicked_.insert(person); }
  void unkick(int person) {
    kicked_.erase(person);
    admitted_.insert(person);
  }

  void set_password(bool has_one, std::set<int> seated) {
    is_private = has_one;
    invited_ = std::move(seated);
  }

  void set_lock(bool locked, std::set<int> seated) {
    if (locked && !locked_) {
      for (const auto& game : games_) {
        for (const auto& points : game.second) seated.insert(points.first);
      }
      admitted_ = std::move(seated);
    }
    locked_ = locked;
  }

  // A game gives one point, and one more for each player who is placed lower. Game 1 begins a new cup.
  void add_game(int game, const std::map<int, int>& places) {
    if (game == 1) games_.clear();
    std::map<int, int>& points = games_[game];
    for (const auto& [person, place] : places) {
      points[person] = 1;
      for (const auto& other : places) points[person] += other.second > place ? 1 : 0;
    }
  }

  std::map<int, int> cup_points() const {
    std::map<int, int> sums;
    for (const auto& game : games_) {
      for (const auto& [person, points] : game.second) sums[person] += points;
    }
    return sums;
  }

  bool is_private = false;
  std::set<int> muted;

 private:
  bool locked_ = false;
  std::set<int> kicked_;
  std::set<int> invited_;
  std::set<int> admitted_;
  std::map<int, std::map<int, int>> games_;
};

}  // namespace snakepit::server
