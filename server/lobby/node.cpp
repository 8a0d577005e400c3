#include "server/lobby/node.hpp"

#include <spdlog/spdlog.h>

namespace snakepit {

Node::Node(House house, Store* store, const std::vector<Runner*>& tick_runners, Runner& store_runner,
           std::uint64_t seed)
    : house_(std::move(house)),
      archive_(store, store_runner),
      directory_(house_, static_cast<std::uint32_t>(tick_runners.size()), seed) {
  for (Runner* runner : tick_runners) {
    stations_.push_back(std::make_unique<Station>(*this, threads(), *runner));
    stations_.back()->start();
  }
  if (store != nullptr) restore(*store);
}

void Node::stop(Task done) {
  // Every room's last tick is on its way to every thread before any connection is closed.
  const auto save = [](Station& station, Task finished) { station.rooms().stop(std::move(finished)); };
  const auto dismiss = [](Station& station, const Task& finished) {
    station.dismiss_all();
    finished();
  };
  on_each_station(save, [this, dismiss, done = std::move(done)] { on_each_station(dismiss, done); });
}

std::string Node::welcome_frame(const std::string& name) const {
  pb::ServerMessage message;
  pb::Welcome& welcome = *message.mutable_welcome();
  welcome.set_version(kProtocolVersion);
  welcome.set_server_version(SNAKEPIT_VERSION);
  welcome.set_name(name);
  welcome.set_stores(archive_.stores());
  for (const Mode& mode : modes()) {
    pb::ModeInfo& info = *welcome.add_modes();
    info.set_name(std::string(mode.name));
    info.set_summary(std::string(mode.summary));
    info.set_rounds(mode.rules.play == Play::Rounds);
  }
  for (const auto& map : house_.maps) welcome.add_maps(map.first);
  return frame(message);
}

void Node::claim(GuestId guest, Claim claim) {
  in_lobby([this, guest, claim = std::move(claim)] {
    const auto outcome = names_.claim(claim);
    const auto* grant = std::get_if<Names::Grant>(&outcome);
    if (grant == nullptr)
      return tell(guest, [refusal = std::get<Refusal>(outcome)](Guest& g) { g.named(refusal); });
    if (grant->is_new) archive_.keep(claim);
    tell(guest, [name = grant->name](Guest& g) { g.named(name); });
  });
}

void Node::join(GuestId guest, const pb::Join& join, const Visitor& visitor, int tries_left) {
  in_lobby([this, guest, join, visitor, tries_left] {
    auto outcome = directory_.route(join, visitor);
    auto* route = std::get_if<Route>(&outcome);
    if (route == nullptr)
      return tell(guest, [refusal = std::get<Refusal>(outcome)](Guest& g) { g.entered(refusal); });
    Runner& there = station(route->thread).runner();
    there.post([this, guest, join, visitor, tries_left, way = std::move(*route)]() mutable {
      enter(guest, join, visitor, std::move(way), tries_left);
    });
  });
}

void Node::ask(GuestId guest, const pb::ClientMessage& question, const std::string& asker) {
  const auto answer = [this, guest](std::string frames) {
    tell(guest, [frames = std::move(frames)](Guest& g) { g.answered(frames); });
  };
  if (!question.has_list_rooms()) return archive_.ask(question, asker, answer);
  in_lobby([this, asker, answer] {
    pb::ServerMessage message;
    *message.mutable_rooms() = directory_.list(asker);
    answer(frame(message));
  });
}

void Node::report(RoomId room, std::optional<Listing> listing) {
  in_lobby(
      [this, room, listing = std::move(listing)]() mutable { directory_.update(room, std::move(listing)); });
}

void Node::restore(Store& store) {
  const StoreContents contents = store.load();
  for (const Claim& claim : contents.claims) names_.claim(claim);
  if (contents.damaged_journal_rows > 0)
    spdlog::error("{} rows of the journal are damaged", contents.damaged_journal_rows);
  Recovery recovery = recover(contents.rooms, house_);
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
  for (ParkedRoom& room : recovery.rooms) {
    const std::uint32_t thread = directory_.add(room.id, room.listing);
    station(thread).rooms().park(std::move(room));
  }
  if (!recovery.rooms.empty()) spdlog::info("restored {} rooms", recovery.rooms.size());
}

// On the room's thread.
void Node::enter(GuestId guest, const pb::Join& request, const Visitor& visitor, Route route,
                 int tries_left) {
  const RoomAddress address{route.room, route.thread};
  RoomHost& rooms = station(route.thread).rooms();
  if (route.to_create) rooms.create(route.room, std::move(*route.to_create));
  const std::optional<Refusal> refusal = rooms.enter(route.room, visitor);
  in_lobby([this, address, visitor] { directory_.settle(address.room, visitor); });
  if (refusal) {
    // The lobby's news was old. It has the room's latest report before this reaches it.
    const bool stale = refusal->code == pb::ERROR_CODE_NO_SUCH_ROOM ||
                       (refusal->code == pb::ERROR_CODE_ROOM_FULL && request.room().empty());
    if (stale && tries_left > 0) return join(guest, request, visitor, tries_left - 1);
    return tell(guest, [why = *refusal](Guest& g) { g.entered(why); });
  }
  Station& home = station(guest.thread);
  home.runner().post([&home, guest, address, subscriber = visitor.subscriber] {
    if (Guest* still_here = home.find(guest)) return still_here->entered(address);
    home.exit(address, subscriber, Exit::Dropped);
  });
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
