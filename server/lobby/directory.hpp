// Every room of this node, and which one suits a quick match.
#pragma once

#include <set>
#include <tuple>
#include <unordered_map>

#include "server/shard/room_scheduler.hpp"

namespace snakepit::server {

// Best is a game in play that keeps the player's seat, then company, then the player's own suspended game.
struct MatchScore {
  bool live = false;
  bool yours = false;
  std::uint32_t players = 0;

  friend bool operator<(const MatchScore& a, const MatchScore& b) {
    return std::tie(a.live, a.yours, a.players) < std::tie(b.live, b.yours, b.players);
  }
};
MatchScore merit_of(const Listing& listing, const MatchQuery& wish);

class Directory {
 public:
  struct Entry {
    RoomId id = 0;
    Listing listing;
    std::uint32_t thread = 0;
    std::uint32_t promised = 0;  // Seats, to those who are on their way.
    bool restored = false;       // A crash or a handover suspended it, and it has not woken since.

    std::string patron;  // The address that made or woke it, unless that is exempt from limits.

    bool in_use() const;
    MatchScore merit(const MatchQuery& wish) const;
  };

  Directory(std::uint32_t threads, LobbyMetrics& metrics) : rooms_on_(threads), metrics_(metrics) {}

  Entry* named(const std::string& name);
  Entry* find(RoomId room);
  Entry* quick_match(const MatchQuery& wish);
  pb::RoomList list(const std::string& player) const;

  // It goes to the thread with the fewest.
  Entry& add(RoomId room, Listing listing);
  // No listing means that it is gone.
  void update(RoomId room, std::optional<Listing> listing);
  void settle(RoomId room);
  void set_patron(Entry& room, std::string origin);
  std::int64_t work_for(const std::string& origin) const;
  void clear();

 private:
  struct FullestFirst {
    bool operator()(const Entry* a, const Entry* b) const;
  };
  using Ranking = std::set<Entry*, FullestFirst>;
  using RankingByText = std::unordered_map<std::string, Ranking>;

  void tally(const Entry& entry, std::int64_t sign);
  void index(Entry& entry, bool present);
  static const Ranking& ranking_in(const RankingByText& rankings, const std::string& key);

  std::unordered_map<RoomId, Entry> rooms_;
  std::unordered_map<std::string, RoomId> by_name_;
  // Anyone may ask for a list or a match, and a tick thread answers. So a list visits only what it shows, and
  // a match none of the games that others have suspended.
  Ranking shown_;             // In everyone's list.
  RankingByText live_quick_;  // By quick key. None is suspended or private.
  RankingByText kept_for_;    // By player.
  std::unordered_map<std::string, std::int64_t> work_by_patron_;
  std::vector<int> rooms_on_;  // By thread.
  LobbyMetrics& metrics_;
};

}  // namespace snakepit::server
