#include "client/bot/entries/web_client.hpp"

#include <curl/curl.h>
#include <fmt/format.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <unistd.h>

#include <set>

namespace snakepit::client::bot::entries {
namespace {

constexpr std::size_t kMaxReplyBytes = 64 * 1024;
constexpr long kMaxRedirects = 10;

using Sockets = std::set<curl_socket_t>;

// Programs that a contest starts must not inherit the connection.
curl_socket_t open_socket(void* sockets, curlsocktype /*purpose*/, curl_sockaddr* address) {
  const curl_socket_t opened = socket(address->family, address->socktype | SOCK_CLOEXEC, address->protocol);
  if (opened != CURL_SOCKET_BAD) static_cast<Sockets*>(sockets)->insert(opened);
  return opened;
}

int close_socket(void* sockets, curl_socket_t opened) {
  static_cast<Sockets*>(sockets)->erase(opened);
  return close(opened);
}

// A server that writes head and body apart may hold the body until the head is acknowledged, which on a kept
// connection Linux puts off for 40 ms.
std::size_t acknowledge_head(char* line, std::size_t /*one*/, std::size_t size, void* sockets) {
  if (!std::string_view(line, size).starts_with("HTTP/")) return size;
  const int on = 1;
  for (const curl_socket_t each : *static_cast<Sockets*>(sockets))
    setsockopt(each, IPPROTO_TCP, TCP_QUICKACK, &on, sizeof on);
  return size;
}

std::size_t append_body(char* data, std::size_t /*one*/, std::size_t size, void* body) {
  return static_cast<std::string*>(body)->append(data, size).size() <= kMaxReplyBytes ? size : 0;
}

std::string describe(CURLcode error, Millis allowed) {
  switch (error) {
    case CURLE_OPERATION_TIMEDOUT: return fmt::format("no reply in {} ms", allowed.count());
    case CURLE_WRITE_ERROR: return "the reply is over 64 KiB";
    case CURLE_COULDNT_CONNECT: return "cannot connect";
    case CURLE_TOO_MANY_REDIRECTS: return fmt::format("there are over {} redirects", kMaxRedirects);
    case CURLE_UNSUPPORTED_PROTOCOL: return "the reply is not HTTP, or redirects to something that is not";
    default: return fmt::format("the request failed: {}", curl_easy_strerror(error));
  }
}

}  // namespace

struct WebClient::State {
  Sockets sockets;
  std::unique_ptr<curl_slist, void (*)(curl_slist*)> json_header{
      curl_slist_append(nullptr, "Content-Type: application/json"), curl_slist_free_all};
  std::unique_ptr<CURL, void (*)(CURL*)> curl{curl_easy_init(), curl_easy_cleanup};
};

WebClient::WebClient() : state_(std::make_unique<State>()) {
  CURL* curl = state_->curl.get();
  if (curl == nullptr) throw std::bad_alloc();
  curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
  curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR, "http,https");
  curl_easy_setopt(curl, CURLOPT_PROXY, "");  // Otherwise http_proxy would apply even to localhost.
  curl_easy_setopt(curl, CURLOPT_USERAGENT, "snakepit-bot/" SNAKEPIT_VERSION);
  curl_easy_setopt(curl, CURLOPT_FOLLOWLOCATION, 1L);
  curl_easy_setopt(curl, CURLOPT_MAXREDIRS, kMaxRedirects);
  curl_easy_setopt(curl, CURLOPT_OPENSOCKETFUNCTION, open_socket);
  curl_easy_setopt(curl, CURLOPT_CLOSESOCKETFUNCTION, close_socket);
  curl_easy_setopt(curl, CURLOPT_HEADERFUNCTION, acknowledge_head);
  for (const CURLoption argument : {CURLOPT_OPENSOCKETDATA, CURLOPT_CLOSESOCKETDATA, CURLOPT_HEADERDATA})
    curl_easy_setopt(curl, argument, &state_->sockets);
  curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, append_body);
}

WebClient::~WebClient() = default;

std::string WebClient::request(const std::string& url, const std::string& json, Time deadline) {
  const Millis allowed = std::chrono::ceil<Millis>(deadline - Clock::now());
  if (allowed <= Millis(0)) throw std::runtime_error("an earlier request took all the time");
  CURL* curl = state_->curl.get();
  std::string body;
  curl_easy_setopt(curl, CURLOPT_URL, url.c_str());
  curl_easy_setopt(curl, CURLOPT_WRITEDATA, &body);
  // libcurl counts whole milliseconds, and must not give up before the deadline.
  curl_easy_setopt(curl, CURLOPT_TIMEOUT_MS, static_cast<long>(allowed.count()) + 1);
  curl_easy_setopt(curl, CURLOPT_HTTPHEADER, json.empty() ? nullptr : state_->json_header.get());
  curl_easy_setopt(curl, CURLOPT_POSTFIELDS, json.c_str());
  if (json.empty()) curl_easy_setopt(curl, CURLOPT_HTTPGET, 1L);

  const CURLcode error = curl_easy_perform(curl);
  if (Clock::now() >= deadline) throw std::runtime_error(describe(CURLE_OPERATION_TIMEDOUT, allowed));
  if (error != CURLE_OK) throw std::runtime_error(describe(error, allowed));
  long status = 0;
  curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
  if (status != 200) throw std::runtime_error(fmt::format("the reply is HTTP {}", status));
  return body;
}

}  // namespace snakepit::client::bot::entries
