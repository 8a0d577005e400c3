// An HTTP client for loopback that sends exactly the bytes that it is given.
#pragma once

#include <arpa/inet.h>
#include <unistd.h>

#include <array>
#include <string>

#include "tests/support/process.hpp"

namespace snakepit::raw_http {

struct Answer {
  int status = 0;  // 0 if the connection ended with none.
  std::string head;
  std::string body;
};

class Call {
 public:
  explicit Call(int port, std::string_view bytes = {}) {
    const timeval patience{std::chrono::duration_cast<Seconds>(kPatience).count()};
    setsockopt(socket_, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    const sockaddr_in to{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
    if (connect(socket_, reinterpret_cast<const sockaddr*>(&to), sizeof to) == 0) say(bytes);
  }
  Call(const Call&) = delete;
  ~Call() { close(socket_); }

  bool say(std::string_view bytes) const {
    return send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL) >= 0;
  }

  bool answered() const {
    char next = 0;
    return recv(socket_, &next, 1, MSG_PEEK | MSG_DONTWAIT) >= 0 || errno != EAGAIN;
  }

  Answer answer() const {
    std::string text;
    std::array<char, 4096> part{};
    for (ssize_t count = 0; (count = recv(socket_, part.data(), part.size(), 0)) > 0;)
      text.append(part.data(), count);
    const std::size_t gap = text.find("\r\n\r\n");
    if (gap == std::string::npos) return {};
    return {std::stoi(text.substr(text.find(' '))), text.substr(0, gap), text.substr(gap + 4)};
  }

 private:
  int socket_ = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
};

// Each header ends with CRLF.
inline std::string get(const std::string& path, const std::string& headers = {}) {
  return "GET " + path + " HTTP/1.1\r\n" + headers + "\r\n";
}

inline std::string post(const std::string& path, const std::string& body, const std::string& headers = {}) {
  return "POST " + path + " HTTP/1.1\r\nContent-Length: " + std::to_string(body.size()) + "\r\n" + headers +
         "\r\n" + body;
}

}  // namespace snakepit::raw_http
