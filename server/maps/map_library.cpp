#include "server/maps/map_library.hpp"

#include <fmt/format.h>

#include "common/base/text.hpp"
#include "common/protocol/map_id.hpp"
#include "server/maps/map_answers.hpp"
#include "server/runtime/run_on.hpp"
#include "server/store/sql/shared_maps.hpp"

namespace snakepit::server {
namespace {

pb::ServerMessage answer_or_refusal(const std::function<pb::MapAnswer()>& work) {
  try {
    pb::ServerMessage message;
    message.set_maps(work().SerializeAsString());
    return message;
  } catch (const std::invalid_argument& error) {
    return error_message({pb::ERROR_CODE_BAD_SETTINGS, error.what()});
  }
}

pb::MapAnswer answer_of(pb::MapSource source) {
  pb::MapAnswer answer;
  *answer.mutable_source() = std::move(source);
  return answer;
}

pb::MapAnswer answer_of(const std::vector<StoredMap>& maps, PlayerId asker) {
  pb::MapAnswer answer;
  for (const StoredMap& map : maps) {
    pb::SharedMap& shared = *answer.add_shared();
    shared.set_id(map.id);
    shared.set_name(map.name);
    shared.set_author(map.author);
    shared.set_yours(map.player == asker);
  }
  return answer;
}

// These throw std::invalid_argument with a sentence for the player.
StoredMap find_shared(Sql& sql, std::string_view id, WallClock::time_point now) {
  const std::optional<std::string> whole = parse_map_id(id);
  if (!whole) throw std::invalid_argument(kDamagedMapLink);
  std::optional<StoredMap> map = open_shared_map(sql, *whole, now);
  if (!map) throw std::invalid_argument("That map is not on this server. It may have been deleted.");
  return std::move(*map);
}

StoredMap checked_for_sharing(const pb::MapToShare& map, PlayerId player) {
  const CheckedName checked = check_name(map.name(), kRoomNameLimit);
  if (!checked.problem.empty()) throw std::invalid_argument("The map's name " + checked.problem);
  std::string text = playable_text(map.text());
  return {shared_map_id(player, checked.name, text), player, checked.name, std::move(text)};
}

void store_shared(Sql& sql, const StoredMap& map, WallClock::time_point now) {
  const Sharing outcome = add_shared_map(sql, map, now);
  if (outcome == Sharing::PlayerIsFull) {
    throw std::invalid_argument(fmt::format(
        "You share {} maps, which is the most. Stop sharing one of them first.", kMaxMapsOfAPlayer));
  }
  if (outcome == Sharing::ServerIsFull)
    throw std::invalid_argument(
        "This server has no room for more maps. Save yours as a file, and send that.");
}

// A request is charged as a download of the largest map that it can read or return.
std::int64_t bytes_charged_for(const pb::MapRequest& request) {
  constexpr std::size_t kLeast = 4096;
  constexpr std::size_t kLargest = kMaxSide * (kMaxSide + 1);
  // A file's short rows are filled up, so its cost follows its area and not its size.
  const std::string& text = request.check();
  const std::size_t rows =
      1 + std::count_if(text.begin(), text.end(), [](char c) { return c == '\n' || c == '\r'; });
  return static_cast<std::int64_t>(request.has_check() ? std::clamp(rows * kMaxSide, kLeast, kLargest)
                                                       : kLargest);
}

ConfigResult config_on(const StoredMap& map, const pb::RoomSettings& settings, RoomDefaults defaults,
                       std::uint64_t seed) {
  try {
    defaults.maps = {{std::string(kSharedMapPrefix) + map.id, std::make_shared<Map>(read_map(map.text))}};
    RoomConfig config = make_room_config(settings, defaults, seed);
    config.map_name = map.name;
    return config;
  } catch (const std::invalid_argument& error) {
    return Error{pb::ERROR_CODE_BAD_SETTINGS, error.what()};
  }
}

}  // namespace

MapLibrary::MapLibrary(const Parts& parts, RoomDefaults& defaults, std::uint64_t seed)
    : parts_(parts),
      defaults_(defaults),
      builder_queue_(nullptr, parts.map_builder, parts.admission.rejections()),
      random_{seed} {}

void MapLibrary::ask(std::string_view bytes, const MapAsker& asker, QueryCallback done) {
  pb::MapRequest request;
  if (!parse(bytes, request) || request.ask_case() == pb::MapRequest::ASK_NOT_SET)
    return done(error_message(unknown_request()));
  if (const auto error =
          parts_.admission.spend(asker.client, Quota::DownloadBytes, asker.now, bytes_charged_for(request)))
    return done(error_message(*error));
  const PlayerId player = asker.player;
  if (request.has_share()) return share(request.share(), asker, std::move(done));
  if (request.has_keep()) {
    if (!asker.room) return done(error_message({pb::ERROR_CODE_NOT_ALLOWED, "You are in no room."}));
    return keep(*asker.room, std::move(done));
  }
  if (request.has_open()) {
    const auto open = [id = request.open(), player](Sql& sql, WallClock::time_point now) {
      const StoredMap map = find_shared(sql, id, now);
      pb::MapAnswer answer = answer_of({map}, player);
      answer.mutable_source()->set_text(map.text);
      return answer;
    };
    return use_store(open, Flush::WithNextCommit, std::move(done));
  }
  if (request.has_list_own() || request.has_unshare()) {
    const auto list = [request, player](Sql& sql, WallClock::time_point now) {
      if (request.has_unshare()) {
        const StoredMap map = find_shared(sql, request.unshare(), now);
        if (map.player != player)
          throw std::invalid_argument("Only the player who shared a map can delete it.");
        delete_shared_map(sql, map.id);
      }
      return answer_of(maps_shared_by(sql, player), player);
    };
    return use_store(list, request.has_unshare() ? Flush::Now : Flush::WithNextCommit, std::move(done));
  }
  read([this, request = std::move(request)] { return answer_of(source_asked_for(request)); },
       std::move(done));
}

void MapLibrary::build_config(pb::RoomSettings settings, std::uint64_t seed, ConfigCallback done) {
  const std::optional<std::string> id = shared_map_of(settings);
  if (!id) {
    return parts_.map_builder.post([this, settings = std::move(settings), seed, done = std::move(done)] {
      done(try_room_config(settings, defaults_, seed));
    });
  }
  using Found = std::variant<StoredMap, Error>;
  const auto find = [this, id = *id]() -> Found {
    try {
      StoredMap map;
      parts_.store.with_tables([&](Sql& sql, WallClock::time_point now) { map = find_shared(sql, id, now); },
                               Flush::WithNextCommit);
      return map;
    } catch (const std::invalid_argument& error) {
      return Error{pb::ERROR_CODE_BAD_SETTINGS, error.what()};
    }
  };
  parts_.store_queue.lookup(
      find, [this, settings = std::move(settings), seed, done = std::move(done)](std::optional<Found> found) {
        if (!found) return done(store_unreachable());
        if (const Error* error = std::get_if<Error>(&*found)) return done(*error);
        parts_.map_builder.post([this, settings, seed, done, map = std::get<StoredMap>(std::move(*found))] {
          done(config_on(map, settings, defaults_, seed));
        });
      });
}

std::string MapLibrary::text_of_named(const std::string& name) {
  return run_on(parts_.map_builder, [&] { return source_of_named(defaults_.maps, name).text(); });
}

void MapLibrary::update_named_maps(std::function<void(NamedMaps&)> update) {
  parts_.map_builder.post([this, update = std::move(update)] {
    update(defaults_.maps);
    std::vector<std::string> names;
    names.reserve(defaults_.maps.size());
    for (const auto& map : defaults_.maps) names.push_back(map.first);
    parts_.shards.for_each([names](Shard& shard) { shard.sessions().set_maps(names); });
  });
}

void MapLibrary::read(std::function<pb::MapAnswer()> work, QueryCallback done) {
  builder_queue_.query([work = std::move(work)] { return answer_or_refusal(work); }, std::move(done));
}

void MapLibrary::use_store(std::function<pb::MapAnswer(Sql&, WallClock::time_point)> work, Flush flush,
                           QueryCallback done) {
  auto transact = [this, work = std::move(work), flush] {
    pb::MapAnswer answer;
    parts_.store.with_tables([&](Sql& sql, WallClock::time_point now) { answer = work(sql, now); }, flush);
    return answer;
  };
  parts_.store_queue.query([transact = std::move(transact)] { return answer_or_refusal(transact); },
                           std::move(done));
}

pb::MapSource MapLibrary::source_asked_for(const pb::MapRequest& request) {
  if (request.has_named()) return source_of_named(defaults_.maps, request.named());
  if (request.has_generate()) return source_of_arena(request.generate(), random_.next());
  if (request.has_read()) return source_of_file(request.read());
  pb::MapSource source = source_of_file(request.check());
  source.clear_text();
  return source;
}

void MapLibrary::keep(const RoomAddress& address, QueryCallback done) {
  Shard& shard = parts_.shards[address.thread];
  shard.post([this, &shard, address, done = std::move(done)] {
    std::shared_ptr<const Map> map;
    shard.rooms().change_if_loaded(address.room, [&](Room& room, Time) { map = room.game().rules.map; });
    if (!map) return done(error_message({pb::ERROR_CODE_NOT_ALLOWED, "This room has no map."}));
    read([map] { return answer_of(source_of(*map)); }, done);
  });
}

void MapLibrary::share(const pb::MapToShare& map, const MapAsker& asker, QueryCallback done) {
  if (asker.player == 0)
    return done(error_message({pb::ERROR_CODE_NOT_ALLOWED, "Choose a name to share a map."}));
  if (const auto error = parts_.admission.check_words(map.name())) return done(error_message(*error));
  if (const auto error = parts_.admission.spend(asker.client, Quota::SharedMaps, asker.now))
    return done(error_message(*error));
  const auto checked = std::make_shared<StoredMap>();
  const auto check = [checked, map, player = asker.player] {
    *checked = checked_for_sharing(map, player);
    return pb::MapAnswer();
  };
  const auto store = [checked](Sql& sql, WallClock::time_point now) {
    store_shared(sql, *checked, now);
    return answer_of({find_shared(sql, checked->id, now)}, checked->player);
  };
  read(check, [this, store, done = std::move(done)](pb::ServerMessage outcome) {
    outcome.has_error() ? done(std::move(outcome)) : use_store(store, Flush::Now, done);
  });
}

}  // namespace snakepit::server
