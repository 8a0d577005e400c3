#include "server/http/json.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "common/base/spelling.hpp"
#include "common/base/text.hpp"
#include "common/engine/rules.hpp"
#include "server/store/daily.hpp"
#include "snakepit/v1/league.pb.h"
#include "snakepit/v1/wire.pb.h"

namespace snakepit::server::http {
namespace {

using Json = nlohmann::ordered_json;
using saved::AdminCommand;

struct CommandForm {
  std::string_view verb;
  const char* subject;
  AdminCommand::Kind kind;
};

constexpr std::array kCommandForms{
    CommandForm{"kick", "player", AdminCommand::KIND_KICK},
    CommandForm{"ban", "player", AdminCommand::KIND_BAN},
    CommandForm{"ban", "address", AdminCommand::KIND_BAN_ADDRESS},
    CommandForm{"unban", "player", AdminCommand::KIND_UNBAN},
    CommandForm{"unban", "address", AdminCommand::KIND_UNBAN_ADDRESS},
    CommandForm{"close-room", "room", AdminCommand::KIND_CLOSE_ROOM},
    CommandForm{"remove-score", "player", AdminCommand::KIND_REMOVE_SCORE},
    CommandForm{"release-name", "player", AdminCommand::KIND_RELEASE_NAME},
    CommandForm{"recovery-code", "player", AdminCommand::KIND_RECOVERY_CODE},
};

std::string text_of(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

std::string word_for(pb::Activity activity) {
  return ascii_lower(pb::Activity_Name(activity)).erase(0, std::string_view("activity_").size());
}

// Such as {"player": "..."} or {"address": "..."}.
std::string bodies_for(std::string_view verb) {
  std::string bodies;
  for (const CommandForm& form : kCommandForms) {
    if (form.verb != verb) continue;
    bodies +=
        fmt::format(R"({}{{"{}": "..."{}}})", bodies.empty() ? "" : " or ", form.subject,
                    form.kind == AdminCommand::KIND_REMOVE_SCORE ? R"(, "mode": "...", "bots": false)" : "");
  }
  return bodies;
}

// A sentence on the first key that no form of the command has, or nothing.
std::string unknown_key_in(std::string_view verb, const Json& body) {
  if (!body.is_object()) return {};
  for (const auto& field : body.items()) {
    const auto takes_it = [&](const CommandForm& form) {
      const bool of_board =
          form.kind == AdminCommand::KIND_REMOVE_SCORE && (field.key() == "mode" || field.key() == "bots");
      return form.verb == verb && (field.key() == form.subject || of_board);
    };
    if (std::none_of(kCommandForms.begin(), kCommandForms.end(), takes_it))
      return fmt::format("There is no key {}. ", in_quotes(field.key()));
  }
  return {};
}

// Every field must be used: a misspelt "bots" must not remove a person's score.
std::optional<AdminCommand> read_form(const CommandForm& form, const Json& body) {
  AdminCommand command;
  command.set_kind(form.kind);
  const bool of_board = form.kind == AdminCommand::KIND_REMOVE_SCORE;
  for (const auto& field : body.items()) {
    const Json& value = field.value();
    if (field.key() == form.subject && value.is_string()) {
      command.set_subject(value.get<std::string>());
    } else if (of_board && field.key() == "mode" && value.is_string()) {
      command.set_mode(ascii_lower(value.get<std::string>()));
    } else if (of_board && field.key() == "bots" && value.is_boolean()) {
      command.set_bots(value.get<bool>());
    } else {
      return std::nullopt;
    }
  }
  if (command.subject().empty() || (of_board && command.mode().empty())) return std::nullopt;
  return command;
}

}  // namespace

std::string rooms_json(const pb::RoomList& list) {
  Json rooms = Json::array();
  for (const pb::RoomSummary& room : list.rooms()) {
    rooms.push_back({{"name", room.name()},
                     {"mode", room.mode()},
                     {"royale", room.royale()},
                     {"activity", word_for(room.activity())},
                     {"seats", room.seats()},
                     {"players", room.players()},
                     {"house_bots", room.house_bots()},
                     {"spectators", room.spectators()},
                     {"standing", room.standing()},
                     {"private", room.locked()}});
  }
  return text_of({{"total", list.total()}, {"rooms", rooms}});
}

std::string modes_json() {
  Json names = Json::array();
  for (const Mode& mode : modes()) names.push_back(mode.name);
  names.push_back(kTodaysLeaderboard);
  return text_of({{"modes", names}});
}

std::string leaderboard_json(const pb::Leaderboard& board) {
  Json standings = Json::array();
  for (const pb::Standing& standing : board.standings()) {
    standings.push_back({{"rank", standing.rank()},
                         {"name", standing.name()},
                         {"best", standing.best()},
                         {"games", standing.games()},
                         {"wins", standing.wins()},
                         {"rating", standing.rating() == 0 ? Json() : Json(standing.rating())},
                         {"replay", standing.replay() == 0 ? Json() : Json(standing.replay())}});
  }
  return text_of({{"mode", board.mode()}, {"bots", board.bots()}, {"standings", standings}});
}

std::string league_json(const pb::League& league) {
  Json standings = Json::array();
  for (const pb::BotStanding& standing : league.standings()) {
    standings.push_back({{"rank", standing.rank()},
                         {"name", standing.name()},
                         {"rating", standing.rating()},
                         {"margin", standing.margin()},
                         {"games", standing.tally().games()},
                         {"version", standing.version()},
                         {"built_in", standing.built_in()},
                         {"settled", standing.settled()}});
  }
  return text_of({{"league", league.name()}, {"resting", league.resting()}, {"standings", standings}});
}

std::string bans_json(const std::vector<AdminCommand>& bans) {
  Json lists{{"players", Json::array()}, {"addresses", Json::array()}};
  for (const AdminCommand& ban : bans)
    lists[ban.kind() == AdminCommand::KIND_BAN_ADDRESS ? "addresses" : "players"].push_back(ban.subject());
  return text_of(lists);
}

std::string changed_json(bool changed) { return text_of({{"changed", changed}}); }

std::string code_json(const pb::Code& code) {
  return text_of({{"code", code.text()}, {"seconds", code.seconds()}});
}

Reply error_reply(int status, const std::string& sentence) {
  return {status, text_of({{"error", sentence}})};
}

bool is_command(std::string_view verb) { return !bodies_for(verb).empty(); }

AdminCommand read_command(std::string_view verb, const std::string& body) {
  const Json json = Json::parse(body, nullptr, false);
  for (const CommandForm& form : kCommandForms) {
    if (form.verb != verb || !json.is_object()) continue;
    if (const std::optional<AdminCommand> command = read_form(form, json)) return *command;
  }
  throw Failure(
      400, fmt::format("{}Send {} and nothing else.",
                       json.is_discarded() ? "The body is not JSON in UTF-8. " : unknown_key_in(verb, json),
                       bodies_for(verb)));
}

}  // namespace snakepit::server::http
