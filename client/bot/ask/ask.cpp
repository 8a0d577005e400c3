#include "client/bot/ask/ask.hpp"

#include <fmt/format.h>

#include <fstream>

#include "client/bot/entries/entries.hpp"
#include "client/bot/online/identity.hpp"
#include "client/replay/replay_player.hpp"
#include "common/base/crypto.hpp"
#include "common/base/text.hpp"
#include "common/contest/moves.hpp"
#include "common/protocol/replay_file.hpp"

namespace snakepit::client::bot::ask {
namespace {

ReplayPlayer replay_at(const AskOptions& options) {
  ReplayPlayer replay = ReplayPlayer::from_file(options.replay);
  const Tick first = replay.view().tick;
  while (replay.view().tick != options.tick && !replay.ended()) replay.step(true);
  if (replay.view().tick == options.tick) return replay;
  throw std::invalid_argument(fmt::format("the replay has ticks {} to {}, not {}.{}{}", first,
                                          replay.view().tick, options.tick,
                                          replay.damage().empty() ? "" : " ", replay.damage()));
}

// The game's seed. Only a contest's replay records it, in the room state near the start of the file.
std::uint64_t seed_of(const std::string& file) {
  std::string start(16 * 1024, '\0');
  std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start));
  std::string_view frames = std::string_view(start).substr(kReplayMagic.size());
  std::string_view payload;
  take_frame(frames, kMaxServerFrameBytes, payload);  // The header.
  pb::ServerMessage message;
  while (take_frame(frames, kMaxServerFrameBytes, payload) == Framing::Whole && parse(payload, message)) {
    if (message.has_room()) return message.room().settings().seed();
  }
  return 0;
}

// The member with the longest of these names, which may be clipped, and on a server has its owner's suffix.
std::optional<SeatId> seat_named(const View& view, const entries::NameChoices& names) {
  std::optional<SeatId> found;
  std::size_t longest = 0;
  for (const MemberView& member : view.room.members) {
    for (const std::string& name : names) {
      const auto is_called = [&](std::string_view suffix) {
        return name_key(online::bot_name(name, suffix)) == name_key(member.name);
      };
      if (name.size() <= longest || (!is_called("") && !is_called(online::owner_suffix_in(member.name))))
        continue;
      found = member.seat;
      longest = name.size();
    }
  }
  return found;
}

// A script in a subfolder of a contest's folder plays under the subfolder's name. Nothing if both could be
// meant.
std::optional<SeatId> seat_of_entry(const View& view, const entries::NameChoices& names) {
  entries::NameChoices folders;
  for (const std::string& name : names) {
    if (const std::size_t slash = name.rfind('/'); slash != std::string::npos)
      folders.push_back(name.substr(0, slash));
  }
  const std::optional<SeatId> by_file = seat_named(view, names);
  const std::optional<SeatId> by_folder = seat_named(view, folders);
  if (by_file && by_folder && by_file != by_folder) return std::nullopt;
  return by_file ? by_file : by_folder;
}

SeatId seat_to_play(const View& view, const std::string& wanted, const entries::NameChoices& names) {
  const std::vector<MemberView>& members = view.room.members;
  if (wanted.empty() && members.size() == 1) return members[0].seat;
  if (const auto seat = wanted.empty() ? seat_of_entry(view, names) : seat_named(view, {wanted}))
    return *seat;
  std::string choices;
  for (const MemberView& member : members) {
    if (std::to_string(member.seat) == wanted) return member.seat;
    choices += fmt::format("{}{} ({})", choices.empty() ? "" : ", ", member.seat, member.name);
  }
  throw std::invalid_argument(
      fmt::format("say which snake to play with --seat. The replay has {}.", choices));
}

// The first tick of the snake's moves that lead up to the wanted one.
Tick first_move_tick(const AskOptions& options, SeatId seat) {
  std::optional<Tick> first;
  for (ReplayPlayer replay = ReplayPlayer::from_file(options.replay);; replay.step(true)) {
    const View& view = replay.view();
    const bool alive = seat < view.snakes.size() && view.snakes[seat].state == SnakeState::Alive;
    first = alive ? first.value_or(view.tick) : std::optional<Tick>();
    if (view.tick == options.tick || replay.ended()) return first.value_or(options.tick);
  }
}

void print_what_followed(ReplayPlayer& replay, SeatId seat, const contest::Notation& notation) {
  if (replay.ended()) return;
  replay.step(true);
  const View& view = replay.view();
  if (seat >= view.snakes.size()) return;
  std::string line = fmt::format("went {}", name_of(view.snakes[seat].heading));
  for (const Death& death : view.happened.deaths) {
    if (death.seat == seat) line = contest::death_line(view, death, notation);
  }
  fmt::print(stderr, "In the replay: {}\n", line);
}

}  // namespace

void run(const AskOptions& options) {
  const entries::EntryList list = entries::read_entries({options.entry});
  if (list.bots.size() != 1) throw std::invalid_argument("ask takes one bot, not a folder of them.");
  const contest::BotType& type = list.bots[0];
  const View asked = replay_at(options).view();
  const SeatId seat = seat_to_play(asked, options.seat, list.names[0]);
  if (asked.snakes[seat].state != SnakeState::Alive) {
    throw std::invalid_argument(fmt::format("{} has no move to make on tick {}: it is {}.",
                                            asked.room.member(seat)->name, options.tick,
                                            name_of(asked.snakes[seat].state)));
  }

  const std::unique_ptr<contest::Controller> controller =
      type.make(contest::controller_seed(seed_of(options.replay), seat));
  const contest::Decision started = controller->start();
  if (!started.fatal_error.empty()) throw std::runtime_error(started.fatal_error);
  for (const std::string& warning : started.warnings) fmt::print(stderr, "Warning: {}\n", warning);
  const contest::GameContext game{.id = contest::game_id_from(random_bytes(16)),
                                  .timeout = Millis(options.tick_ms)};
  const Tick first = first_move_tick(options, seat);
  ReplayPlayer replay = ReplayPlayer::from_file(options.replay);
  const auto observe = [&] {
    return contest::Observation{replay.view(), seat, game, Clock::now() + game.timeout};
  };
  while (replay.view().tick != first) replay.step(true);
  controller->begin(observe());
  // A script is shown the ticks before, so that its variables and random numbers are what they were.
  for (; replay.view().tick != options.tick; replay.step(true)) {
    if (type.runs != contest::BotType::Runs::InProcess) continue;
    if (const contest::Decision earlier = controller->move(observe()); !earlier.fatal_error.empty()) {
      throw std::runtime_error(
          fmt::format("on tick {} already: {}", replay.view().tick, earlier.fatal_error));
    }
  }
  const contest::Decision decision = controller->move(observe());
  controller->end(observe());

  for (const std::string& line : decision.printed) fmt::print(stderr, "{}\n", line);
  for (const std::string& warning : decision.warnings) fmt::print(stderr, "Warning: {}\n", warning);
  for (const std::string& error : {decision.fatal_error, decision.move_error}) {
    if (!error.empty()) throw std::runtime_error(error);
  }
  const contest::PlayedMove played = contest::play_move(replay.view(), seat, decision.move);
  if (!played.log_line.empty()) fmt::print(stderr, "{}\n", played.log_line);
  fmt::print("{}\n", name_of(decision.move.value_or(played.direction)));
  std::fflush(stdout);
  print_what_followed(replay, seat, controller->notation());
}

}  // namespace snakepit::client::bot::ask
