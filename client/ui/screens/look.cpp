#include "client/ui/screens/look.hpp"

#include "client/ui/screen_stack.hpp"
#include "common/base/text.hpp"
#include "common/protocol/convert.hpp"

namespace snakepit::client {
namespace {

// The server takes a look from a house bot, but not from a player.
bool may_have(const RoomView& room, const MemberView& own, SnakeLook look) {
  return look.suits(own.team) &&
         std::none_of(room.members.begin(), room.members.end(), [&](const MemberView& member) {
           return member.seat != own.seat && member.kind != PlayerKind::House && member.look == look;
         });
}

void ask_for_look(Session& player, SnakeLook look) {
  pb::ClientMessage request;
  to_wire(look, *request.mutable_look());
  player.send(request);
}

}  // namespace

bool LookScreen::offered(const Context& ui) { return ui.session().seat().has_value(); }

Menu LookScreen::menu(Context& ui) {
  Menu menu = submenu("Colour and pattern");
  menu.hints.front().action = "done";
  const std::vector<Session*> players = ui.link.players();
  player_ %= players.size();
  Session& player = *players[player_];
  const RoomView& room = player.view().room;
  const MemberView* own = own_member(player);
  if (own == nullptr) return menu;
  const auto done = [&ui] { ui.screens.pop(); };
  if (players.size() > 1) {
    const auto change_player = [this](int step) {
      player_ = cycled(player_, step, 2);
      wanted_.reset();
    };
    menu.rows.push_back(choice_row({"Player", own->name}, "", change_player, done));
  }
  if (player.may(pb::ACTION_CHOOSE_TEAM)) {
    const auto change_team = [&ui, &player, &room, member = *own](int step) {
      pb::ClientMessage request;
      request.mutable_choose_team()->set_team(next_team(room, member, step));
      if (step != 0 && ui.link.allow(ServerLink::kHeavy)) player.send(request);
    };
    menu.rows.push_back(choice_row({"Team", std::string(team_name(own->team))},
                                   "Your score starts again in a new team.", change_team, done));
  }
  const SnakeLook look = wanted_.value_or(own->look);
  for (const bool colour : {true, false}) {
    menu.rows.push_back(choice_row(
        {colour ? "Colour" : "Pattern",
         std::string(colour ? kSnakeColours[look.colour].name : kSnakePatterns[look.pattern])},
        colour && own->team != 0 ? "One of your team's shades."
                                 : "Looks that other players have are skipped.",
        [this, &ui, &player, look, colour](int step) { change(ui, player, look, colour, step); }, done));
    menu.rows.back().swatch = Swatch{own->seat, look, own->team};
  }
  return menu;
}

void LookScreen::receive(Context& /*ui*/, const pb::ServerMessage& message) {
  if (message.has_room() || message.has_error()) wanted_.reset();
}

void LookScreen::change(Context& ui, Session& player, SnakeLook look, bool colour, int step) {
  if (step == 0 || !ui.link.allow(ServerLink::kHeavy)) return;
  std::uint8_t& number = colour ? look.colour : look.pattern;
  const std::size_t count = colour ? kSnakeColours.size() : kSnakePatterns.size();
  for (std::size_t tried = 1; tried < count; ++tried) {
    number = static_cast<std::uint8_t>(cycled(number, step, count));
    if (!may_have(player.view().room, *own_member(player), look)) continue;
    wanted_ = look;
    ask_for_look(player, look);
    if (player_ != 0) return;
    // A team's shade says nothing of the colour that you like.
    if (own_member(player)->team == 0) ui.remember("colour", kSnakeColours[look.colour].name);
    return ui.remember("pattern", kSnakePatterns[look.pattern]);
  }
}

void ask_for_saved_look(Context& ui) {
  const MemberView* own = own_member(ui.session());
  if (own == nullptr || !LookScreen::offered(ui)) return;
  const std::string colour = ascii_lower(ui.options.setting("colour"));
  const std::string pattern = ascii_lower(ui.options.setting("pattern"));
  SnakeLook look = own->look;
  for (std::size_t i = 0; i < kSnakeColours.size(); ++i) {
    const auto number = static_cast<std::uint8_t>(i);
    if (kSnakeColours[i].name == colour && SnakeLook{number}.suits(own->team)) look.colour = number;
    if (i < kSnakePatterns.size() && kSnakePatterns[i] == pattern) look.pattern = number;
  }
  if (look != own->look && may_have(ui.session().view().room, *own, look)) ask_for_look(ui.session(), look);
}

TeamId next_team(const RoomView& room, const MemberView& member, int step) {
  return static_cast<TeamId>(
      1 + cycled(std::max<std::size_t>(member.team, 1) - 1, step, static_cast<std::size_t>(room.teams)));
}

}  // namespace snakepit::client
