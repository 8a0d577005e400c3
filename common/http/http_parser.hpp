// Parses one HTTP/1.x message from bytes that arrive in pieces. Boost.Beast does the work, and only this
// header's .cpp file includes it.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>

namespace snakepit {

struct HttpMessage {
  std::string method;  // Of a request, like the target.
  std::string target;
  int status = 0;                              // Of a response.
  std::map<std::string, std::string> headers;  // By lower-case name. Repeated ones are joined with commas.
  bool keep_alive = false;
  std::string body;
};

class HttpParser {
 public:
  enum class Kind { Request, ResponseHead };
  // The first three are the part that is being read.
  enum class State { StartLine, Headers, Body, Done, Malformed, LineTooLong, HeadersTooLarge, BodyTooLarge };

  static constexpr std::size_t kMaxHeaders = 100;

  // `max_bytes` is for the whole message as it is sent.
  HttpParser(Kind kind, std::size_t max_bytes, std::size_t max_body_bytes);
  HttpParser(HttpParser&&) noexcept;
  HttpParser& operator=(HttpParser&&) noexcept;
  ~HttpParser();

  // Consumes `bytes` up to the end of the message. From Done on, the state no longer changes.
  State parse(std::string_view& bytes);
  // What has been parsed so far.
  const HttpMessage& message() const;

 private:
  class Beast;
  template <bool IsRequest>
  class BeastOf;

  std::unique_ptr<Beast> beast_;
  std::string unparsed_;  // Beast takes only whole lines.
  std::size_t bytes_left_;
};

// "Not Found" for 404.
std::string http_reason(int status);

}  // namespace snakepit
