#include "common/worker/job_messages.hpp"

#include "common/base/text.hpp"
#include "common/protocol/framing.hpp"

namespace snakepit::worker {

jobs::Script to_job(const script::ScriptFile& file) {
  jobs::Script script;
  script.set_file_name(file.name);
  script.set_text(file.text);
  return script;
}

jobs::Decision to_job(const contest::Decision& decision) {
  jobs::Decision message;
  if (decision.move) message.set_move(static_cast<std::uint32_t>(*decision.move));
  message.mutable_printed()->Add(decision.printed.begin(), decision.printed.end());
  message.mutable_warnings()->Add(decision.warnings.begin(), decision.warnings.end());
  message.set_fatal_error(decision.fatal_error);
  return message;
}

jobs::Record to_job(contest::GameRecord record) {
  jobs::Record message;
  message.set_ending(static_cast<std::uint32_t>(record.outcome.ending));
  if (record.outcome.winner) message.set_winner(*record.outcome.winner);
  message.set_ticks(record.outcome.ticks);
  message.set_replay(std::move(record.replay));
  for (const contest::Side& side : record.outcome.sides) {
    jobs::Record::Side& sent = *message.add_sides();
    sent.set_length(side.length);
    sent.set_score(side.score);
    sent.set_timeouts(side.timeouts);
    sent.set_death(static_cast<std::uint32_t>(side.death));
    sent.set_fatal_error(side.fatal_error);
    sent.set_place(side.place);
    sent.set_ticks(side.ticks);
    sent.set_warning(side.warning);
    sent.set_log(std::move(record.logs[message.sides_size() - 1]));
  }
  return message;
}

script::ScriptFile from_job(const jobs::Script& script) { return {script.file_name(), script.text()}; }

contest::Decision from_job(const jobs::Decision& decision) {
  contest::Decision taken{.fatal_error = printable(decision.fatal_error())};
  if (decision.has_move()) taken.move = static_cast<Direction>(decision.move() % 4);
  for (const std::string& line : decision.printed()) taken.printed.push_back(printable(line));
  for (const std::string& line : decision.warnings()) taken.warnings.push_back(printable(line));
  return taken;
}

std::optional<contest::GameRecord> from_job(jobs::Record record, std::size_t seats) {
  if (std::cmp_not_equal(record.sides_size(), seats) || record.winner() >= seats ||
      record.ending() > static_cast<std::uint32_t>(contest::Ending::Forfeit)) {
    return std::nullopt;
  }
  contest::GameRecord taken{
      {.ending = static_cast<contest::Ending>(record.ending()), .ticks = record.ticks()},
      std::move(*record.mutable_replay())};
  if (record.has_winner()) taken.outcome.winner = static_cast<SeatId>(record.winner());
  for (jobs::Record::Side& side : *record.mutable_sides()) {
    if (side.death() > static_cast<std::uint32_t>(Cause::Filled)) return std::nullopt;
    taken.outcome.sides.push_back({side.length(), side.score(), side.timeouts(),
                                   static_cast<Cause>(side.death()), printable(side.fatal_error()),
                                   side.place(), side.ticks(), printable(side.warning())});
    taken.logs.push_back(std::move(*side.mutable_log()));
  }
  return taken;
}

void for_each_message(std::string_view frames, const std::function<void(pb::ServerMessage&)>& visit) {
  pb::ServerMessage message;
  std::string_view payload;
  while (take_frame(frames, kMaxServerFrameBytes, payload) == Framing::Whole && parse(payload, message))
    visit(message);
}

}  // namespace snakepit::worker
