// Takes over the rooms of nodes whose lease has ended. All calls are on the lobby's thread.
#pragma once

#include "server/cluster/lease_keeper.hpp"
#include "server/room/recovery.hpp"
#include "server/store/store_reader.hpp"

namespace snakepit::server {

// The node's second connection to the store, and the thread that uses it.
struct ClusterReader {
  ClusterStore& store;
  StoreReader& queue;
};

class Adopter {
 public:
  using OnAdopted = std::function<void(std::vector<SuspendedRoom>)>;

  Adopter(LeaseKeeper& lease, ClusterReader reader, LeaseWriter& writer, const RoomDefaults& defaults,
          OnAdopted on_adopted)
      : lease_(lease),
        reader_(reader),
        writer_(writer),
        defaults_(defaults),
        on_adopted_(std::move(on_adopted)) {}

  // Adopts one batch of orphans, unless it is already doing so.
  void adopt();
  bool busy() const { return adopting_epoch_ != 0 && adopting_epoch_ == lease_.epoch(); }

 private:
  Recovery read_orphans(Epoch epoch, Partition partition);
  void save(Recovery recovery);

  LeaseKeeper& lease_;
  ClusterReader reader_;
  LeaseWriter& writer_;
  const RoomDefaults& defaults_;
  OnAdopted on_adopted_;
  Epoch adopting_epoch_ = 0;  // An adoption is void once this lease has ended.
};

}  // namespace snakepit::server
