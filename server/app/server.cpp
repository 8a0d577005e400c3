#include "server/app/server.hpp"

#include <spdlog/spdlog.h>

namespace snakepit::server {

namespace {

constexpr Duration kChorePeriod = Seconds(1);
constexpr Duration kStuckAfter = Seconds(3);

}  // namespace

Server::Server(ServerOptions options, const std::vector<Executor*>& tick_runners, Executor& store_runner)
    : options_(std::move(options)),
      threads_(static_cast<std::uint32_t>(tick_runners.size())),
      budget_{std::int64_t{policy().limits.room_memory_mb} << 20, lobby_metrics_.room_bytes},
      gate_(policy()),
      archive_(options_.store, store_runner, store_metrics_),
      library_(options_.cluster ? options_.cluster->reader : options_.store,
               options_.cluster ? *options_.cluster->reader_runner : store_runner, gate_),
      lobby_(*this, threads_, options_.seed, lobby_metrics_) {
  if (options_.cluster)
    cluster_.emplace(*this, *options_.cluster, store_runner, store_metrics_, lobby_metrics_);
  for (Executor* runner : tick_runners)
    stations_.push_back(
        std::make_unique<Shard>(*this, static_cast<std::uint32_t>(stations_.size()), *runner));
  if (cluster_) {
    cluster_->start();
  } else if (stores()) {
    restore(*options_.store);
  }
  for (const auto& each : stations_) each->start();
}

// Every room's last tick is on its way to every thread before any connection is closed. In a cluster the
// rooms are free by then too, so the clients find them at the next node.
void Server::stop(Task done) {
  stopping_ = true;
  const Task dismiss = [this, done = std::move(done)] {
    dismiss_all({pb::ERROR_CODE_SHUTTING_DOWN, "The server is shutting down."}, done);
  };
  in_lobby([this, dismiss] {
    if (cluster_) cluster_->begin_leaving();
    const auto save = [](Shard& station, Task finished) { station.rooms().stop(std::move(finished)); };
    on_each_station(save, [this, dismiss] { cluster_ ? cluster_->resign(dismiss) : dismiss(); });
  });
}

bool Server::healthy(Time now) const {
  return std::all_of(stations_.begin(), stations_.end(),
                     [&](const auto& each) { return now - each->metrics().alive_at.load() < kStuckAfter; });
}

bool Server::ready(Time now) const {
  return healthy(now) && !stopping_ && (!cluster_ || (cluster_->holds_lease(now) && cluster_->can_read()));
}

void Server::ask(const pb::ClientMessage& question, std::string asker, Answer answer) {
  if (!question.has_list_rooms()) return library_.ask(question, std::move(asker), std::move(answer));
  if (cluster_) return cluster_->list(std::move(asker), std::move(answer));
  in_lobby([this, asker = std::move(asker), answer = std::move(answer)] {
    pb::ServerMessage message;
    *message.mutable_rooms() = lobby_.directory().list(asker);
    lobby_.complete(*message.mutable_rooms());
    answer(message);
  });
}

std::string Server::welcome_frame(const std::string& name) const {
  pb::ServerMessage message;
  pb::Welcome& welcome = *message.mutable_welcome();
  welcome.set_version(kProtocolVersion);
  welcome.set_server_version(SNAKEPIT_VERSION);
  welcome.set_name(name);
  welcome.set_stores(stores());
  for (const Mode& mode : modes()) {
    pb::ModeInfo& info = *welcome.add_modes();
    info.set_name(std::string(mode.name));
    info.set_summary(std::string(mode.summary));
    info.set_rounds(mode.rules.play == Play::Rounds);
  }
  for (const auto& map : house().maps) welcome.add_maps(map.first);
  if (cluster_) {
    for (const std::string& address : cluster_->addresses()) welcome.add_nodes(address);
  }
  return frame(message);
}

void Server::claim(ConnectionId guest, Claim claim, Caller caller) {
  const auto answer = [this, guest](Naming naming) {
    const auto* refusal = std::get_if<Error>(&naming);
    if (refusal != nullptr && refusal->code == pb::ERROR_CODE_NAME_TAKEN) gate_.count(RejectReason::Name);
    tell(guest, [naming = std::move(naming)](ClientSession& g) { g.named(naming); });
  };
  if (cluster_) return cluster_->claim(std::move(claim), std::move(caller), answer);
  in_lobby([this, answer, claim = std::move(claim), caller = std::move(caller)] {
    answer(claim_here(claim, caller));
  });
}

void Server::write(Write write, std::function<void(std::string)> answer) {
  if (!cluster_) return archive_.write(std::move(write), std::move(answer));
  cluster_->write(std::move(write), [answer = std::move(answer)] { answer({}); });
}

void Server::report(RoomId room, std::optional<Listing> listing) {
  in_lobby([this, room, listing = std::move(listing)]() mutable {
    if (cluster_) cluster_->publish(room, listing);
    lobby_.report(room, std::move(listing));
  });
}

Time Server::do_chores(Time now) {
  cluster_ ? cluster_->poll(now) : archive_.tidy();
  return now + (cluster_ ? ClusterBackend::kPollPeriod : kChorePeriod);
}

void Server::tell_of_stall(bool stalled) {
  for (const auto& each : stations_)
    each->runner().post([&station = *each, stalled] { station.set_stalled(stalled); });
}

// Each thread sends its clients on without waiting for the rest, since one of those may be stuck.
void Server::abandon(const Error& why, Task done) {
  const auto drop = [why](Shard& station, const Task& finished) {
    station.rooms().abandon();
    station.dismiss_all(why);
    finished();
  };
  on_each_station(drop, [this, why, done = std::move(done)] { dismiss_all(why, done); });
}

void Server::restore(Store& store) {
  const StoreContents contents = store.load();
  for (const Claim& claim : contents.claims) names_.add(claim);
  gate_.replace_bans(store.bans());
  if (contents.damaged_journal_rows > 0)
    spdlog::error("{} rows of the journal are damaged", contents.damaged_journal_rows);
  Recovery recovery = recover(contents.rooms, house());
  try {
    for (const DamagedRoom& room : recovery.damaged) {
      spdlog::error("room {} is set aside: {}", room.id, room.why);
      store.quarantine(room.id, room.why);
    }
    store.commit(recovery.write);
  } catch (const StoreError& error) {
    // The old checkpoints and their journal still add up to the same rooms.
    spdlog::error("the store is failing ({})", error.what());
  }
  for (SuspendedRoom& room : recovery.rooms) lobby_.park(std::move(room));
  if (!recovery.rooms.empty()) spdlog::info("restored {} rooms", recovery.rooms.size());
}

Naming Server::claim_here(const Claim& claim, const Caller& caller) {
  if (const Claim* owner = names_.owner_of(claim.name)) return judge(claim, *owner);
  if (std::optional<Error> refusal = gate_.spend(caller, Quota::NewNames, lobby_now())) return *refusal;
  names_.add(claim);
  archive_.keep(claim);
  return claim.name;
}

void Server::dismiss_all(const Error& why, Task done) {
  const auto dismiss = [why](Shard& station, const Task& finished) {
    station.dismiss_all(why);
    finished();
  };
  on_each_station(dismiss, std::move(done));
}

void Server::tell(ConnectionId guest, std::function<void(ClientSession&)> news) {
  Shard& home = station(guest.thread);
  home.runner().post([&home, guest, news = std::move(news)] {
    if (ClientSession* still_here = home.find(guest)) news(*still_here);
  });
}

void Server::on_each_station(const std::function<void(Shard&, Task)>& action, Task done) {
  const Task finished = [this, left = std::make_shared<std::uint32_t>(threads()), done = std::move(done)] {
    in_lobby([left, done] {
      if (--*left == 0) done();
    });
  };
  for (const auto& each : stations_) {
    each->runner().post([&station = *each, action, finished] { action(station, finished); });
  }
}

}  // namespace snakepit::server
