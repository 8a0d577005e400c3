// The open screens, each with its selected row. Only the top one takes keys.
#pragma once

#include <deque>
#include <variant>

#include "client/ui/screens/account.hpp"
#include "client/ui/screens/chat.hpp"
#include "client/ui/screens/connect.hpp"
#include "client/ui/screens/game.hpp"
#include "client/ui/screens/host_controls.hpp"
#include "client/ui/screens/invite.hpp"
#include "client/ui/screens/look.hpp"
#include "client/ui/screens/players.hpp"
#include "client/ui/screens/questions.hpp"
#include "client/ui/screens/replay.hpp"
#include "client/ui/screens/results.hpp"
#include "client/ui/screens/room_menu.hpp"
#include "client/ui/screens/room_setup.hpp"
#include "client/ui/screens/scores.hpp"
#include "client/ui/screens/share.hpp"
#include "client/ui/screens/title.hpp"

namespace snakepit::client {

using AnyScreen = std::variant<ConnectingScreen, NameScreen, AddressScreen, PasswordScreen, TitleScreen,
                               RoomEntryScreen, RoomFormScreen, GameScreen, RoomMenuScreen, InviteScreen,
                               LeaderboardScreen, ReplayListScreen, ReplayScreen, HelpScreen, NoServerScreen,
                               QuestionScreen, AccountScreen, GuestScreen, PlayersScreen, MemberScreen,
                               HostControlsScreen, LookScreen, ChatScreen, ResultsScreen, ShareScreen>;

class ScreenStack {
 public:
  struct Page {
    AnyScreen screen;
    std::size_t row = 0;
    std::string row_id;  // If the row has one, the selection follows it when the list changes.
  };

  template <typename S>
  S& push(S screen, std::size_t row = 0) {
    pages_.push_back({std::move(screen), row});
    return std::get<S>(top().screen);
  }
  void pop() { pages_.pop_back(); }
  // Closes every screen and opens this one.
  void reset(AnyScreen screen) {
    pages_.clear();
    pages_.push_back({std::move(screen)});
  }
  // Closes the screens over the S, which must be open.
  template <typename S>
  S& pop_to() {
    while (!std::holds_alternative<S>(top().screen)) pop();
    return std::get<S>(top().screen);
  }
  // Null if no S is open.
  template <typename S>
  S* find() {
    for (Page& page : pages_) {
      if (S* screen = std::get_if<S>(&page.screen)) return screen;
    }
    return nullptr;
  }

  Page& top() { return pages_.back(); }
  Screen top_id() const {
    return std::visit([](const auto& screen) { return screen.kId; }, pages_.back().screen);
  }
  std::deque<Page>& pages() { return pages_; }

 private:
  std::deque<Page> pages_;  // A deque, because menu rows and callbacks point into the screens.
};

}  // namespace snakepit::client
