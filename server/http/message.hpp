// A request and its reply, free of the library that carries them.
#pragma once

#include <map>
#include <stdexcept>
#include <string>

namespace snakepit::server::http {

struct Request {
  std::string method;  // HEAD comes as GET.
  std::string path;
  std::multimap<std::string, std::string> query;
  std::string authorization;
  std::string body;
  std::string ip;
};

struct Reply {
  int status = 200;
  std::string body;
  std::string type = "application/json";
  std::map<std::string, std::string> headers;
};

// Thrown to refuse a request, with one sentence that says what to do.
struct Failure : std::runtime_error {
  Failure(int code, const std::string& sentence, std::map<std::string, std::string> extra = {})
      : runtime_error(sentence), status(code), headers(std::move(extra)) {}

  int status;
  std::map<std::string, std::string> headers;
};

}  // namespace snakepit::server::http
