// Every room of this node, indexed for the room list and for quick matches. All calls are on the lobby's
// thread.
#pragma once

#include <set>
#include <unordered_map>

#include "server/runtime/metrics.hpp"
#include "server/store/listing.hpp"

namespace snakepit::server {

class Directory {
 public:
  struct Entry {
    RoomId id = 0;
    Listing listing;
    std::uint32_t thread = 0;
    std::uint32_t reserved_seats = 0;  // For players who are on their way to the room's thread.
    bool interrupted = false;          // A crash or a handover suspended it, and it has not resumed since.
    std::string billed_address;  // The address that made or resumed it, unless that is exempt from limits.

    bool in_use() const { return is_live(listing.summary) || listing.summary.spectators() > 0; }
    std::optional<MatchScore> score(const MatchQuery& query) const {
      return match_score(listing, query, reserved_seats);
    }
  };

  Directory(std::uint32_t threads, LobbyMetrics& metrics) : rooms_by_thread_(threads), metrics_(metrics) {}

  Entry* named(const std::string& name);
  Entry* find(RoomId room);
  Entry* quick_match(const MatchQuery& query);
  Entry* with_code(const std::string& code);
  std::vector<RoomAddress> rooms_keeping_a_seat(PlayerId player) const;
  const std::unordered_map<RoomId, Entry>& all() const { return rooms_; }
  // Lasting ones.
  int rooms_owned(PlayerId player) const { return static_cast<int>(index_for(by_owner_, player).size()); }
  // `parked` are the player's rooms that are only in the store.
  pb::RoomList list(PlayerId player, const pb::RoomList& parked = {}) const;

  // Assigns the room to the thread with the fewest.
  Entry& add(RoomId room, Listing listing);
  // No listing means that the room is gone.
  void update(RoomId room, std::optional<Listing> listing);
  void release_reserved_seat(RoomId room);
  void bill_to(Entry& room, const std::string& address);
  // The sum of room_work() over the rooms in use that are billed to this address.
  std::int64_t work_billed_to(const std::string& address) const;
  void clear();

 private:
  struct FullestFirst {
    bool operator()(const Entry* a, const Entry* b) const;
  };
  using Index = std::set<Entry*, FullestFirst>;
  template <typename Key>
  using IndexBy = std::unordered_map<Key, Index>;

  void add_to_totals(const Entry& entry, std::int64_t sign);
  void set_indexed(Entry& entry, bool present);
  template <typename Key>
  static const Index& index_for(const IndexBy<Key>& indexes, const Key& key) {
    static const Index kNone;
    const auto found = indexes.find(key);
    return found == indexes.end() ? kNone : found->second;
  }

  std::unordered_map<RoomId, Entry> rooms_;
  std::unordered_map<std::string, RoomId> by_name_;
  std::unordered_map<std::string, RoomId> by_code_;
  // Any client may ask for a list or a match, and a tick thread answers. With these indexes neither visits
  // the games that other players have suspended.
  Index shown_;                      // In everyone's list.
  IndexBy<std::string> live_quick_;  // By quick key. None is suspended or private.
  IndexBy<PlayerId> by_away_player_;
  IndexBy<PlayerId> by_owner_;
  std::unordered_map<std::string, std::int64_t> work_by_address_;
  std::vector<int> rooms_by_thread_;
  LobbyMetrics& metrics_;
};

}  // namespace snakepit::server
