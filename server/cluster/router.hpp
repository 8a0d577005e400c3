// Decides where in the cluster a Join leads: to a room here, to another node, or to a new room. All calls are
// on the lobby's thread.
#pragma once

#include "server/cluster/adopter.hpp"
#include "server/lobby/matchmaker.hpp"

namespace snakepit::server {

class Router {
 public:
  Router(Matchmaker& matchmaker, LeaseKeeper& lease, ClusterReader reader, LeaseWriter& writer,
         Executor& lobby, Metrics& metrics, std::uint64_t seed)
      : matchmaker_(matchmaker),
        lease_(lease),
        reader_(reader),
        writer_(writer),
        lobby_(lobby),
        metrics_(metrics),
        random_{seed} {}

  using Routed = Matchmaker::Routed;

  Routed route(ParsedJoin& request);
  // Routes again the held Joins whose room is now here, or that have waited a second.
  void retry_held();
  // After a heartbeat: also those whose room may have found its new owner.
  void retry_held_after_heartbeat(bool orphans_remain, bool adopting_here);
  // Drops every Join in progress. Their connections are being closed.
  void clear();
  // What other nodes compare, to choose where a new room goes.
  std::int64_t load() const;

 private:
  // A Join whose room is between owners.
  struct HeldJoin {
    ParsedJoin request;
    Epoch last_owner = 0;
    Time since;
  };

  Routed choose_room(ParsedJoin& request, const std::optional<RoomLocation>& remote);
  Routed create_room(ParsedJoin& request, bool recheck_quick_match);
  void reserve(ParsedJoin request, RoomDraft draft, bool recheck_quick_match);
  void on_reserved(ParsedJoin request, RoomDraft draft, std::optional<bool> reserved);
  Redirect redirect_to(const Peer& peer);
  Error unavailable();
  Routed hold(ParsedJoin request, Epoch last_owner);
  void retry_held_if(const std::function<bool(const HeldJoin&)>& owner_is_settled);

  Matchmaker& matchmaker_;
  LeaseKeeper& lease_;
  ClusterReader reader_;
  LeaseWriter& writer_;
  Executor& lobby_;
  Metrics& metrics_;
  Random random_;
  std::vector<HeldJoin> held_;
  std::vector<RoomId> uncertain_reservations_;  // The call failed, but may have taken effect.
  std::int64_t reservations_in_flight_ = 0;
};

}  // namespace snakepit::server
