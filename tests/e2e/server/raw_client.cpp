#include "tests/e2e/server/raw_client.hpp"

#include <arpa/inet.h>
#include <openssl/ssl.h>
#include <unistd.h>

#include <csignal>

#include "common/base/address.hpp"
#include "common/protocol/name_proof.hpp"

namespace snakepit::client {
namespace {

constexpr std::string_view kSecret = "a secret of the test";

}  // namespace

RawClient::RawClient(const std::string& address, const std::string& from)
    : address_(address), socket_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  std::signal(SIGPIPE, SIG_IGN);
  const timeval patience{std::chrono::duration_cast<Seconds>(kPatience).count(), 0};
  setsockopt(socket_, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
  // Small, so that what a test leaves unread backs up in the server.
  const int buffer_bytes = 4096;
  setsockopt(socket_, SOL_SOCKET, SO_RCVBUF, &buffer_bytes, sizeof buffer_bytes);
  const Address server = parse_address(address);
  const sockaddr_in source{AF_INET, 0, {inet_addr(from.c_str())}};
  const sockaddr_in target{AF_INET, htons(server.port), {inet_addr(server.host.c_str())}};
  if ((!from.empty() && bind(socket_, reinterpret_cast<const sockaddr*>(&source), sizeof source) != 0) ||
      connect(socket_, reinterpret_cast<const sockaddr*>(&target), sizeof target) != 0) {
    throw std::system_error(errno, std::generic_category(), address);
  }
}

RawClient::~RawClient() {
  SSL_free(tls_);
  close(socket_);
}

bool RawClient::secure(const std::string& ca_file, int version) {
  SSL_CTX* context = SSL_CTX_new(TLS_client_method());
  SSL_CTX_set_security_level(context, 0);  // Or old versions could not be offered.
  SSL_CTX_set_min_proto_version(context, version);
  SSL_CTX_set_max_proto_version(context, version);
  SSL_CTX_load_verify_file(context, ca_file.c_str());
  SSL_CTX_set_verify(context, SSL_VERIFY_PEER, nullptr);
  tls_ = SSL_new(context);
  SSL_CTX_free(context);
  SSL_set_fd(tls_, socket_);
  return SSL_connect(tls_) == 1;
}

int RawClient::upgrade(const std::string& target, const std::string& headers) {
  std::string request = websocket_.emplace().request(address_, target);
  send_bytes(request.insert(request.size() - 2, headers));
  while (websocket_->status() == 0 && read_more()) continue;
  return websocket_->status();
}

void RawClient::send_bytes(std::string_view bytes) {
  if (websocket_ && websocket_->open()) bytes = websocket_->encode(bytes);
  if (tls_ != nullptr) {
    SSL_write(tls_, bytes.data(), static_cast<int>(bytes.size()));
  } else {
    ::send(socket_, bytes.data(), bytes.size(), 0);
  }
}

std::optional<pb::ServerMessage> RawClient::next() {
  while (true) {
    std::string_view rest = input_;
    if (std::string_view payload; take_frame(rest, kMaxServerFrameBytes, payload) == Framing::Whole) {
      pb::ServerMessage message;
      parse(payload, message);
      input_.erase(0, input_.size() - rest.size());
      return message;
    }
    if (!read_more()) return std::nullopt;
  }
}

std::string RawClient::rest() {
  while (read_more()) continue;
  return input_;
}

bool RawClient::read_more() {
  std::array<char, 4096> piece{};
  const ssize_t size = tls_ != nullptr ? SSL_read(tls_, piece.data(), piece.size())
                                       : recv(socket_, piece.data(), piece.size(), 0);
  if (size <= 0) return false;
  const std::string_view bytes(piece.data(), size);
  input_ += websocket_ ? websocket_->decode(bytes).data : bytes;
  return true;
}

pb::ServerMessage RawClient::await(pb::ServerMessage::BodyCase kind) {
  while (const std::optional<pb::ServerMessage> message = next()) {
    if (message->body_case() == kind || message->has_error()) return *message;
  }
  return {};
}

void RawClient::say_hello(const std::string& name, const std::string& password) {
  pb::ClientMessage message;
  pb::Hello& hello = *message.mutable_hello();
  hello.set_version(kProtocolVersion);
  hello.set_name(name);
  if (!name.empty()) hello.set_public_key(public_key_of(kSecret));
  hello.set_password(password);
  send(message);
}

pb::ServerMessage RawClient::greet(const std::string& name, const std::string& password) {
  say_hello(name, password);
  if (!name.empty()) {
    pb::ServerMessage challenge = await(pb::ServerMessage::kChallenge);
    if (!challenge.has_challenge()) return challenge;
    pb::ClientMessage message;
    *message.mutable_proof() = prove_name(kSecret, challenge.challenge().nonce(), name);
    send(message);
  }
  return await(pb::ServerMessage::kWelcome);
}

pb::ServerMessage RawClient::join(const std::string& room, const std::string& password) {
  pb::ClientMessage message;
  message.mutable_join()->set_room(room);
  message.mutable_join()->set_password(password);
  send(message);
  return await(pb::ServerMessage::kRoom);
}

pb::RoomList RawClient::rooms() {
  pb::ClientMessage message;
  message.mutable_list_rooms();
  send(message);
  return await(pb::ServerMessage::kRooms).rooms();
}

bool RawClient::answers_ping() {
  pb::ClientMessage message;
  message.mutable_ping();
  send(message);
  return await(pb::ServerMessage::kPong).has_pong();
}

bool logs(Server& server, std::string_view text) {
  return eventually([&] { return server.process().errors().find(text) != std::string::npos; });
}

std::string http_page(Server& server, const std::string& path) {
  const std::string log = server.process().errors();
  const std::size_t start = log.find("127.0.0.1:", log.find("http on "));
  RawClient client(log.substr(start, log.find('\n', start) - start));
  client.send_bytes("GET " + path + " HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: close\r\n\r\n");
  return client.rest();
}

}  // namespace snakepit::client
