// Reads TLS settings and passwords from the flags and variables that every client shares.
#pragma once

#include <cstdint>
#include <string>

#include "client/session/server_url.hpp"

namespace snakepit::client {

// These throw std::invalid_argument with a line that says what to do.

// Fills what no flag gave from SNAKEPIT_CA and SNAKEPIT_PASSWORD. An authority turns TLS on, unless it is
// refused.
Access with_environment(Access access);
Destination destination_of(const ServerUrl& url, const Access& access);

// `source` is the flag or variable that gave it.
std::string checked_secret(const std::string& source, std::string secret);
// From that variable, or else from the file that NAME_FILE names.
std::string secret_from_variable(const std::string& name);
// The file's one line, without the space around it.
std::string secret_from_file(const std::string& flag, const std::string& file);
std::string checked_ca_file(const std::string& file);

// These give a CLI::App flags. They are templates so that this header need not include CLI11.

constexpr const char* kAccessGroup = "Getting in";

// The flag, and the same with "-file".
template <typename CliApp>
void add_secret_flags(CliApp& app, const std::string& flag, const std::string& help, std::string& secret) {
  const auto take = [flag, &secret](const std::string& text) { secret = checked_secret(flag, text); };
  const auto read = [flag, &secret](const std::string& file) {
    secret = secret_from_file(flag + "-file", file);
  };
  auto* direct = app.template add_option_function<std::string>(flag, take, help);
  direct->type_name("TEXT")->group(kAccessGroup);
  app.template add_option_function<std::string>(flag + "-file", read, "The same, out of sight of ps")
      ->type_name("FILE")
      ->group(kAccessGroup)
      ->excludes(direct);
}

template <typename CliApp>
void add_access_flags(CliApp& app, Access& access) {
  app.add_flag_function(
         "--tls,!--no-tls", [&access](std::int64_t count) { access.tls = count > 0; },
         "Encrypt, and verify the server's certificate")
      ->group(kAccessGroup);
  const auto trust = [&access](const std::string& file) { access.ca_file = checked_ca_file(file); };
  app.template add_option_function<std::string>("--ca", trust,
                                                "TLS, trusting only this authority; or SNAKEPIT_CA")
      ->type_name("FILE")
      ->group(kAccessGroup);
  add_secret_flags(app, "--password", "The server's password; or SNAKEPIT_PASSWORD", access.password);
  add_secret_flags(app, "--room-password", "Of a private room. A room made with one is private",
                   access.room_password);
}

}  // namespace snakepit::client
