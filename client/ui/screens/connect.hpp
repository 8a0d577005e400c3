// The screens that come before the title: connecting, and asking for a name, an address or a password.
#pragma once

#include "client/ui/screens/context.hpp"

namespace snakepit::client {

// Connects, and shows ConnectingScreen.
void connect(Context& ui);

// Also shown while joining the room that the command line names.
struct ConnectingScreen {
  static constexpr Screen kId = Screen::Connecting;

  static Menu menu(Context& ui);
};

// Shown when no server was named and the last one does not answer.
struct NoServerScreen {
  static constexpr Screen kId = Screen::NoServer;
  std::string problem;

  Menu menu(Context& ui) const;
};

struct NameScreen {
  static constexpr Screen kId = Screen::NameEntry;
  std::string name;
  std::string code;

  Menu menu(Context& ui);
};

struct AddressScreen {
  static constexpr Screen kId = Screen::AddressEntry;
  std::string address;
  std::optional<bool> tls;  // Empty for the setting that the profile has for the address.

  explicit AddressScreen(const Destination& server);
  Menu menu(Context& ui);
};

struct PasswordScreen {
  static constexpr Screen kId = Screen::PasswordEntry;
  std::string password;

  Menu menu(Context& ui);
};

// A menu of fields to fill in.
Menu entry_menu(Context& ui, std::string title, std::vector<Row> rows);

}  // namespace snakepit::client
