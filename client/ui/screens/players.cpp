#include "client/ui/screens/players.hpp"

#include <fmt/ranges.h>

#include "client/ui/screen_stack.hpp"
#include "common/base/text.hpp"

namespace snakepit::client {
namespace {

const MemberView* member_named(const Context& ui, const std::string& name) {
  const auto& members = ui.session().view().room.members;
  const auto found = std::find_if(members.begin(), members.end(),
                                  [&](const MemberView& member) { return member.name == name; });
  return found == members.end() ? nullptr : &*found;
}

std::string state_words(const Context& ui, const MemberView& member) {
  const bool held =
      ui.session().view().room.activity == Activity::Waiting && member.kind != PlayerKind::House;
  std::vector<std::string_view> words;
  if (member.host) words.emplace_back("host");
  if (member.kind != PlayerKind::Person) words.emplace_back("bot");
  if (held) words.emplace_back(member.ready ? "ready" : "not ready");
  if (member.away) words.emplace_back("away");
  if (member.muted) words.emplace_back("muted");
  if (ui.hidden_chat.names.contains(member.name)) words.emplace_back("chat hidden");
  return fmt::to_string(fmt::join(words, ", "));
}

Row hide_chat_row(Context& ui) {
  const auto flip = [&ui] {
    ui.hidden_chat.all = !ui.hidden_chat.all;
    ui.remember("chat", ui.hidden_chat.all ? "off" : "on");
  };
  Row row = switch_row("Chat", !ui.hidden_chat.all, "Messages and emotes, on your screen only.", flip);
  row.cells.back() = ui.hidden_chat.all ? "hidden" : "shown";
  return row;
}

Row kick_row(Context& ui, const MemberView& member, bool block_address) {
  return action_row({block_address ? "Kick and block address" : "Kick"},
                    block_address ? "Also keeps out new names from their address, which a class may share."
                                  : "They can no longer play or watch here.",
                    [&ui, member, block_address] {
                      pb::ClientMessage request;
                      request.mutable_kick()->set_seat(member.seat);
                      request.mutable_kick()->set_name(member.name);
                      request.mutable_kick()->set_block_address(block_address);
                      if (ui.link.send(request)) ui.screens.pop();
                    });
}

void add_moderation_rows(Context& ui, const MemberView& member, std::string& new_name,
                         std::vector<Row>& rows) {
  const RoomView& room = ui.session().view().room;
  const bool other_player = member.seat != ui.session().seat() && member.kind != PlayerKind::House;
  pb::Moderate about;
  about.set_member(member.name);
  if (other_player) {
    pb::Moderate mute = about;
    mute.set_mute(!member.muted);
    rows.push_back(switch_row("Mute for everyone", member.muted, "Nobody gets their messages or emotes.",
                              [&ui, mute] { moderate(ui, mute); }));
  }
  if (member.kind != PlayerKind::House) {
    rows.push_back(text_row("Rename", new_name, "Type a name for this room, then Enter.",
                            [&ui, &new_name, about]() mutable {
                              const CheckedName checked = check_name(new_name, kPlayerNameLimit);
                              if (!checked.problem.empty()) return ui.notify("The name " + checked.problem);
                              about.set_rename(checked.name);
                              moderate(ui, about);
                            }));
  }
  if (room.teams > 0) {
    const auto move = [&ui, &room, member, about](int step) {
      pb::Moderate request = about;
      request.set_team(next_team(room, member, step));
      if (step != 0) moderate(ui, request);
    };
    rows.push_back(choice_row({"Team", std::string(team_name(member.team))}, "Left and Right move them.",
                              move, [&ui] { ui.screens.pop(); }));
  }
  if (other_player && member.kind == PlayerKind::Person) {
    about.set_hand_over(true);
    rows.push_back(action_row({"Make host"}, "The room becomes theirs.", [&ui, about] {
      if (moderate(ui, about)) ui.screens.pop_to<GameScreen>();
    }));
  }
}

Row report_row(Context& ui, std::string label, std::string detail, const pb::Report& report) {
  return action_row({std::move(label)}, std::move(detail), [&ui, report] {
    pb::ClientMessage request;
    *request.mutable_report() = report;
    if (ui.link.send(request, ServerLink::kHeavy)) ui.screens.pop();
  });
}

void add_report_rows(Context& ui, const MemberView& member, std::vector<Row>& rows) {
  pb::Report report;
  report.set_player(member.player);
  rows.push_back(report_row(ui, "Report their name", "Tells the server's operator.", report));
  const auto last = ui.last_lines.find(member.name);
  if (last == ui.last_lines.end() || last->second.player() != member.player) return;
  report.set_line(last->second.say().text());
  report.set_mac(last->second.mac());
  rows.push_back(report_row(ui, "Report their last message", cell_text(report.line()), report));
}

// Player 0 stands for all who watch without a name.
Row watcher_row(Context& ui, std::uint64_t player, const std::string& name) {
  const auto kicks = [&ui, player](bool block_address) {
    return [&ui, player, block_address] {
      pb::ClientMessage request;
      request.mutable_kick()->set_player(player);
      request.mutable_kick()->set_block_address(block_address);
      ui.link.send(request, ServerLink::kHeavy);
    };
  };
  const auto ask = [&ui, player, name, kicks] {
    QuestionScreen question{name, "", {{"Go back"}}};
    question.answers.push_back(
        {"Kick", player != 0 ? "They can no longer play or watch here." : "All who watch without a name.",
         kicks(false)});
    if (player != 0)
      question.answers.push_back({"Kick and block address",
                                  "Also keeps out new names from their address, which a class may share.",
                                  kicks(true)});
    ui.screens.push(std::move(question));
  };
  Row row = action_row({name, "", "", "watching"}, "Enter: kick.", ask);
  row.kind = Row::Kind::Record;
  row.id = fmt::format("watcher {}", player);
  return row;
}

}  // namespace

void PlayersScreen::open(Context& ui) {
  ui.screens.push(PlayersScreen{}, 2);  // Past the chat switch and the heading.
}

Menu PlayersScreen::menu(Context& ui) {
  const RoomView& room = ui.session().view().room;
  Menu menu = submenu(fmt::format("Players ({})", room.members.size()));
  menu.rows.push_back(hide_chat_row(ui));
  menu.rows.push_back({Row::Kind::Heading, {"Name", "Look", room.teams > 0 ? "Team" : "", "State"}});
  for (const MemberView& member : room.members) {
    const bool own = member.seat == ui.session().seat();
    menu.rows.push_back({.kind = Row::Kind::Record,
                         .cells = {member.name,
                                   fmt::format("{} {}", kSnakeColours[member.look.colour].name,
                                               kSnakePatterns[member.look.pattern]),
                                   std::string(team_name(member.team)), state_words(ui, member)},
                         .detail = ui.session().may(pb::ACTION_MODERATE)
                                       ? "Enter: mute, rename, move, kick or make host."
                                       : "Enter: hide or show their chat.",
                         .yours = own,
                         .swatch = Swatch{member.seat, member.look, member.team, own},
                         .id = fmt::format("seat {}", member.seat),
                         .press = [&ui, name = member.name](Key key) {
                           if (key == Key::Accept) ui.screens.push(MemberScreen{name});
                         }});
  }
  const pb::Permissions& permissions = ui.session().permissions();
  for (const pb::Watcher& watcher : permissions.watchers())
    menu.rows.push_back(watcher_row(ui, watcher.player(), cell_text(watcher.name())));
  if (permissions.other_watchers() > 0)
    menu.rows.push_back(watcher_row(ui, 0, fmt::format("{} more", permissions.other_watchers())));
  return menu;
}

Menu MemberScreen::menu(Context& ui) {
  Menu menu = submenu(name);
  const Session& session = ui.session();
  const MemberView* member = member_named(ui, name);
  if (member == nullptr) return menu;
  const bool other = member->seat != session.seat();
  if (other && member->kind != PlayerKind::House) {
    menu.rows.push_back(switch_row("Hide their chat", ui.hidden_chat.names.contains(name),
                                   "On your screen only.", [this, &ui] {
                                     if (ui.hidden_chat.names.erase(name) == 0)
                                       ui.hidden_chat.names.insert(name);
                                   }));
  }
  if (session.may(pb::ACTION_MODERATE)) add_moderation_rows(ui, *member, new_name, menu.rows);
  if (session.may(pb::ACTION_MODERATE) && other) {
    menu.rows.push_back(kick_row(ui, *member, false));
    if (member->kind != PlayerKind::House) menu.rows.push_back(kick_row(ui, *member, true));
  }
  if (other && member->kind != PlayerKind::House) add_report_rows(ui, *member, menu.rows);
  menu.rows.push_back(action_row({"Back"}, "", [&ui] { ui.screens.pop(); }));
  return menu;
}

void MemberScreen::update(Context& ui) const {
  if (member_named(ui, name) == nullptr) ui.screens.pop();
}

}  // namespace snakepit::client
