// The results of the last match. They stay up until dismissed.
#pragma once

#include "client/ui/screens/context.hpp"

namespace snakepit::client {

struct ResultsScreen {
  static constexpr Screen kId = Screen::Results;
  Time takes_accept_at;

  // `unasked` if the match has just ended, when an Enter that was meant for the game may be on its way.
  static void open(Context& ui, bool unasked = false);
  static Menu menu(Context& ui);
  bool intercept(Context& ui, Key key) const;
};

// As CSV. The room must have results.
void save_results(Context& ui);

// Whether a snake of yours is in the match after the one that the results are of.
bool next_match_has_begun(const Context& ui);

}  // namespace snakepit::client
