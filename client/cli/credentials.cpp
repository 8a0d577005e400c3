#include "client/cli/credentials.hpp"

#include <fmt/format.h>

#include <cstdlib>
#include <fstream>

#include "common/base/text.hpp"
#include "common/protocol/basics.hpp"
#include "common/tls/tls_client.hpp"

namespace snakepit::client {
namespace {

std::string variable(const std::string& name) {
  const char* value = std::getenv(name.c_str());
  return value == nullptr ? "" : value;
}

}  // namespace

Access with_environment(Access access) {
  if (access.tls == false && !access.ca_file.empty()) {
    throw std::invalid_argument("--ca is for TLS, which --no-tls turns off. Leave one of them out.");
  }
  if (access.tls != false && access.ca_file.empty()) access.ca_file = variable("SNAKEPIT_CA");
  if (!access.ca_file.empty()) access.tls = true;
  if (access.password.empty()) access.password = secret_from_variable("SNAKEPIT_PASSWORD");
  return access;
}

Destination destination_of(const ServerUrl& url, const Access& access) {
  if (url.tls && access.tls == false)
    throw std::invalid_argument("That link needs TLS, which is turned off.");
  return {.address = url.address,
          .trust = url.tls || access.tls == true ? load_trust(access.ca_file) : nullptr,
          .password = access.password,
          .load_token = access.load_token,
          .web_path = url.web_path};
}

std::string checked_secret(const std::string& source, std::string secret) {
  // An unset shell variable must not make a public room of one that was meant to be private.
  if (secret.empty())
    throw std::invalid_argument(fmt::format("{} is empty. Fill it in, or leave it out.", source));
  if (secret.size() > kMaxPasswordBytes) {
    throw std::invalid_argument(fmt::format("{} is over the limit of {} bytes.", source, kMaxPasswordBytes));
  }
  return secret;
}

std::string secret_from_variable(const std::string& name) {
  if (const std::string text = variable(name); !text.empty()) return checked_secret(name, text);
  const std::string file = variable(name + "_FILE");
  return file.empty() ? "" : secret_from_file(name + "_FILE", file);
}

std::string secret_from_file(const std::string& flag, const std::string& file) {
  constexpr std::size_t kMaxFileBytes = 4096;
  constexpr std::string_view kSpace = " \t\r\n";
  const std::string source = fmt::format("{} {}", flag, printable(file));
  std::ifstream stream(file, std::ios::binary);
  std::string text(kMaxFileBytes, '\0');
  stream.read(text.data(), std::ssize(text));
  if (!stream.is_open() || stream.bad()) {
    throw std::invalid_argument(
        fmt::format("{}: {}. Check the file's name.", source, std::generic_category().message(errno)));
  }
  text.resize(static_cast<std::size_t>(stream.gcount()));
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  text.erase(text.find_last_not_of(kSpace) + 1);
  text.erase(0, text.find_first_not_of(kSpace));
  if (text.find_first_of(std::string_view("\r\n\0", 3)) != std::string::npos) {
    throw std::invalid_argument(source + " must be one line of UTF-8, with nothing else in the file.");
  }
  return checked_secret(source, std::move(text));
}

std::string checked_ca_file(const std::string& file) {
  if (file.empty())
    throw std::invalid_argument("--ca is empty. Name a PEM certificate, or use --tls for the system's.");
  return file;
}

}  // namespace snakepit::client
