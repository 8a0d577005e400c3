// An HTTP request and its reply.
#pragma once

#include <functional>
#include <map>
#include <stdexcept>
#include <string>

namespace snakepit::server::http {

using Headers = std::map<std::string, std::string>;

struct Request {
  std::string method;  // HEAD comes as GET.
  std::string target;  // The path and query, percent-encoded.
  std::string path;    // Percent-decoded.
  std::multimap<std::string, std::string> query;
  Headers headers;  // By lower-case name. The values of a repeated header are joined with commas.
  std::string body;
  std::string ip;

  // Empty if there is none.
  std::string header(const std::string& name) const {
    const auto found = headers.find(name);
    return found == headers.end() ? "" : found->second;
  }
};

struct Reply {
  int status = 200;
  std::string body;
  std::string type = "application/json";
  Headers headers;
};

using Respond = std::function<void(Reply)>;

// Thrown to refuse a request, with one sentence that says what to do.
struct Failure : std::runtime_error {
  Failure(int code, const std::string& sentence, Headers extra = {})
      : runtime_error(sentence), status(code), headers(std::move(extra)) {}

  int status;
  Headers headers;
};

inline Reply text_reply(int status, const std::string& line) {
  return {status, line + '\n', "text/plain; charset=utf-8"};
}

}  // namespace snakepit::server::http
