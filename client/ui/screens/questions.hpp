// Questions that are asked before something that cannot be undone, or after a Join that needs a choice.
#pragma once

#include "client/ui/screens/context.hpp"

namespace snakepit::client {

// Choosing an answer closes it, and then acts. The first answer is selected, so it must be harmless.
struct QuestionScreen {
  static constexpr Screen kId = Screen::Question;

  struct Answer {
    std::string label;
    std::string detail;
    std::function<void()> act;  // May be null.
  };

  std::string title;
  std::string text;
  std::vector<Answer> answers;
  bool offers_csv = false;  // Of the room's results, if it has any.

  Menu menu(Context& ui) const;
};

void offer_to_make_room(Context& ui, pb::Join request);
void offer_to_take_over(Context& ui, const pb::Join& request);
// Calls `act` at once if the room's cup has no points, and otherwise once the player agrees to lose them.
void ask_before_discarding_cup(Context& ui, const std::string& label, const std::function<void()>& act);
void ask_to_end_match(Context& ui);
// `keep` is called if the room is to stay.
void ask_to_close_room(Context& ui, std::function<void()> keep = nullptr);

}  // namespace snakepit::client
