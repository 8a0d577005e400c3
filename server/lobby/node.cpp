#include "server/lobby/node.hpp"

#include <spdlog/spdlog.h>

namespace snakepit {

namespace {

constexpr Duration kChorePeriod = Seconds(1);
constexpr Duration kStuckAfter = Seconds(3);

}  // namespace

Node::Node(NodeOptions options, const std::vector<Runner*>& tick_runners, Runner& store_runner)
    : options_(std::move(options)),
      threads_(static_cast<std::uint32_t>(tick_runners.size())),
      budget_{std::int64_t{policy().limits.room_memory_mb} << 20, lobby_vitals_.room_bytes},
      gate_(policy()),
      archive_(options_.store, store_runner, store_vitals_),
      library_(options_.cluster ? options_.cluster->reader : options_.store,
               options_.cluster ? *options_.cluster->reader_runner : store_runner, gate_),
      lobby_(*this, threads_, options_.seed, lobby_vitals_) {
  if (options_.cluster)
    cluster_.emplace(*this, *options_.cluster, store_runner, store_vitals_, lobby_vitals_);
  for (Runner* runner : tick_runners)
    stations_.push_back(
        std::make_unique<Station>(*this, static_cast<std::uint32_t>(stations_.size()), *runner));
  if (cluster_) {
    cluster_->start();
  } else if (stores()) {
    restore(*options_.store);
  }
  for (const auto& each : stations_) each->start();
}

// Every room's last tick is on its way to every thread before any connection is closed. In a cluster the
// rooms are free by then too, so the clients find them at the next node.
void Node::stop(Task done) {
  stopping_ = true;
  const Task dismiss = [this, done = std::move(done)] {
    dismiss_all({pb::ERROR_CODE_SHUTTING_DOWN, "The server is shutting down."}, done);
  };
  in_lobby([this, dismiss] {
    if (cluster_) cluster_->begin_leaving();
    const auto save = [](Station& station, Task finished) { station.rooms().stop(std::move(finished)); };
    on_each_station(save, [this, dismiss] { cluster_ ? cluster_->resign(dismiss) : dismiss(); });
  });
}

bool Node::healthy(Time now) const {
  return std::all_of(stations_.begin(), stations_.end(),
                     [&](const auto& each) { return now - each->vitals().alive_at.load() < kStuckAfter; });
}

bool Node::ready(Time now) const {
  return healthy(now) && !stopping_ && (!cluster_ || (cluster_->holds_lease(now) && cluster_->can_read()));
}

void Node::ask(const pb::ClientMessage& question, std::string asker, Answer answer) {
  if (!question.has_list_rooms()) return library_.ask(question, std::move(asker), std::move(answer));
  if (cluster_) return cluster_->list(std::move(asker), std::move(answer));
  in_lobby([this, asker = std::move(asker), answer = std::move(answer)] {
    pb::ServerMessage message;
    *message.mutable_rooms() = lobby_.directory().list(asker);
    lobby_.complete(*message.mutable_rooms());
    answer(message);
  });
}

std::string Node::welcome_frame(const std::string& name) const {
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

void Node::claim(GuestId guest, Claim claim, Caller caller) {
  const auto answer = [this, guest](Naming naming) {
    const auto* refusal = std::get_if<Refusal>(&naming);
    if (refusal != nullptr && refusal->code == pb::ERROR_CODE_NAME_TAKEN) gate_.count(Rebuff::Name);
    tell(guest, [naming = std::move(naming)](Guest& g) { g.named(naming); });
  };
  if (cluster_) return cluster_->claim(std::move(claim), std::move(caller), answer);
  in_lobby([this, answer, claim = std::move(claim), caller = std::move(caller)] {
    answer(claim_here(claim, caller));
  });
}

void Node::write(Write write, std::function<void(std::string)> answer) {
  if (!cluster_) return archive_.write(std::move(write), std::move(answer));
  cluster_->write(std::move(write), [answer = std::move(answer)] { answer({}); });
}

void Node::report(RoomId room, std::optional<Listing> listing) {
  in_lobby([this, room, listing = std::move(listing)]() mutable {
    if (cluster_) cluster_->publish(room, listing);
    lobby_.report(room, std::move(listing));
  });
}

Time Node::do_chores(Time now) {
  cluster_ ? cluster_->poll(now) : archive_.tidy();
  return now + (cluster_ ? Cluster::kPollPeriod : kChorePeriod);
}

void Node::tell_of_stall(bool stalled) {
  for (const auto& each : stations_)
    each->runner().post([&station = *each, stalled] { station.set_stalled(stalled); });
}

// Each thread sends its clients on without waiting for the rest, since one of those may be stuck.
void Node::abandon(const Refusal& why, Task done) {
  const auto drop = [why](Station& station, const Task& finished) {
    station.rooms().abandon();
    station.dismiss_all(why);
    finished();
  };
  on_each_station(drop, [this, why, done = std::move(done)] { dismiss_all(why, done); });
}

void Node::restore(Store& store) {
  const StoreContents contents = store.load();
  for (const Claim& claim : contents.claims) names_.add(claim);
  gate_.replace_bans(store.bans());
  if (contents.damaged_journal_rows > 0)
    spdlog::error("{} rows of the journal are damaged", contents.damaged_journal_rows);
  Recovery recovery = recover(contents.rooms, house());
  try {
    for (const DamagedRoom& room : recovery.damaged) {
      spdlog::error("room {} is set aside: {}", room.id, room.why);
      store.set_aside(room.id, room.why);
    }
    store.commit(recovery.write);
  } catch (const StoreError& error) {
    // The old checkpoints and their journal still add up to the same rooms.
    spdlog::error("the store is failing ({})", error.what());
  }
  for (ParkedRoom& room : recovery.rooms) lobby_.park(std::move(room));
  if (!recovery.rooms.empty()) spdlog::info("restored {} rooms", recovery.rooms.size());
}

Naming Node::claim_here(const Claim& claim, const Caller& caller) {
  if (const Claim* owner = names_.owner_of(claim.name)) return judge(claim, *owner);
  if (std::optional<Refusal> refusal = gate_.spend(caller, Allowance::NewNames, lobby_now())) return *refusal;
  names_.add(claim);
  archive_.keep(claim);
  return claim.name;
}

void Node::dismiss_all(const Refusal& why, Task done) {
  const auto dismiss = [why](Station& station, const Task& finished) {
    station.dismiss_all(why);
    finished();
  };
  on_each_station(dismiss, std::move(done));
}

void Node::tell(GuestId guest, std::function<void(Guest&)> news) {
  Station& home = station(guest.thread);
  home.runner().post([&home, guest, news = std::move(news)] {
    if (Guest* still_here = home.find(guest)) news(*still_here);
  });
}

void Node::on_each_station(const std::function<void(Station&, Task)>& action, Task done) {
  const Task finished = [this, left = std::make_shared<std::uint32_t>(threads()), done = std::move(done)] {
    in_lobby([left, done] {
      if (--*left == 0) done();
    });
  };
  for (const auto& each : stations_) {
    each->runner().post([&station = *each, action, finished] { action(station, finished); });
  }
}

}  // namespace snakepit
