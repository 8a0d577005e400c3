// Who you are: renaming, one-time codes that bring a player to another device, and a guest's name.
#pragma once

#include "client/ui/screens/context.hpp"

namespace snakepit::client {

class AccountScreen {
 public:
  static constexpr Screen kId = Screen::Account;

  explicit AccountScreen(std::string name) : name_(std::move(name)) {}

  Menu menu(Context& ui);
  void receive(Context& ui, const pb::ServerMessage& message);

 private:
  std::string name_;
  std::string typed_code_;
  std::string shown_code_;
  Time shown_code_expires_;
};

struct GuestScreen {
  static constexpr Screen kId = Screen::GuestEntry;
  std::string name;

  Menu menu(Context& ui);
};

// The row that opens AccountScreen.
Row account_row(Context& ui);
// A field for a one-time code. `submit` is called only for text that has a code's form.
Row code_row(Context& ui, std::string& code, const std::function<void()>& submit);
void redeem_code(Context& ui, const std::string& code);

}  // namespace snakepit::client
