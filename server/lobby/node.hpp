// A whole server, less its sockets and threads: stations, the lobby that they share, and the store.
#pragma once

#include "server/lobby/archive.hpp"
#include "server/lobby/directory.hpp"
#include "server/lobby/names.hpp"
#include "server/lobby/station.hpp"

namespace snakepit {

class Node {
 public:
  // Restores what the store holds; call it before the runners run. `store` may be null. Throws StoreError.
  Node(House house, Store* store, const std::vector<Runner*>& tick_runners, Runner& store_runner,
       std::uint64_t seed);

  // Saves every room, tells every client, and then calls `done` on the lobby's thread. From any thread.
  void stop(Task done);

  const House& house() const { return house_; }
  Archive& archive() { return archive_; }
  std::uint32_t threads() const { return static_cast<std::uint32_t>(stations_.size()); }
  Station& station(std::uint32_t thread) { return *stations_[thread]; }
  std::string welcome_frame(const std::string& name) const;

  // The lobby, from any thread. Each answer goes to the guest, on its thread, if it is still there.
  void claim(GuestId guest, Claim claim);
  void join(GuestId guest, const pb::Join& join, const Visitor& visitor, int tries_left = 8);
  void ask(GuestId guest, const pb::ClientMessage& question, const std::string& asker);
  void report(RoomId room, std::optional<Listing> listing);

 private:
  void restore(Store& store);
  void enter(GuestId guest, const pb::Join& join, const Visitor& visitor, Route route, int tries_left);
  void in_lobby(Task task) { stations_.front()->runner().post(std::move(task)); }
  void tell(GuestId guest, std::function<void(Guest&)> news);
  void on_each_station(const std::function<void(Station&, Task finished)>& action, Task done);

  House house_;
  Archive archive_;
  std::vector<std::unique_ptr<Station>> stations_;

  // On the lobby's thread, which is the first station's.
  Directory directory_;
  Names names_;
};

}  // namespace snakepit
