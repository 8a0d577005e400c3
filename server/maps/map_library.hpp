// Answers the map editor, and builds the configs of rooms on shared maps. Maps are read on the map builder's
// thread, and shared ones are stored on the store's. Any thread may call it.
#pragma once

#include "common/grid/random.hpp"
#include "server/session/map_service.hpp"
#include "server/shard/shards.hpp"

namespace snakepit::v1 {
class MapAnswer;
class MapRequest;
class MapSource;
class MapToShare;
}  // namespace snakepit::v1

namespace snakepit::server {

class MapLibrary final : public MapService {
 public:
  struct Parts {
    Shards& shards;
    Admission& admission;
    Executor& map_builder;
    PlayerStore& store;
    StoreReader& store_queue;  // Runs on the thread that may use `store`.
  };

  // Only the map builder's thread may use `defaults.maps` from now on.
  MapLibrary(const Parts& parts, RoomDefaults& defaults, std::uint64_t seed);

  void ask(std::string_view request, const MapAsker& asker, QueryCallback done) override;
  // As try_room_config(). `done` runs on any thread.
  void build_config(pb::RoomSettings settings, std::uint64_t seed, ConfigCallback done);
  // The text form of a built-in map or one of --maps. It waits for the map builder, so no tick thread may
  // call it. Throws std::invalid_argument with a sentence.
  std::string text_of_named(const std::string& name);
  // Calls `update` on the map builder's thread. Rooms that are open keep their maps.
  void update_named_maps(std::function<void(NamedMaps&)> update);

 private:
  // These two answer with BAD_SETTINGS if the work throws std::invalid_argument.
  void read(std::function<pb::MapAnswer()> work, QueryCallback done);
  void use_store(std::function<pb::MapAnswer(Sql&, WallClock::time_point)> work, Flush flush,
                 QueryCallback done);

  pb::MapSource source_asked_for(const pb::MapRequest& request);
  void keep(const RoomAddress& address, QueryCallback done);
  void share(const pb::MapToShare& map, const MapAsker& asker, QueryCallback done);

  Parts parts_;
  RoomDefaults& defaults_;
  StoreReader builder_queue_;
  Random random_;  // For the map builder's thread.
};

}  // namespace snakepit::server
