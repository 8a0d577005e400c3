#include "server/session/login.hpp"

#include <fmt/format.h>

#include "common/base/crypto.hpp"
#include "common/base/text.hpp"

namespace snakepit::server {
namespace {

LoginRefusal malformed(std::string message) {
  return {RejectReason::Malformed, pb::ERROR_CODE_MALFORMED, std::move(message)};
}

// A hostile server is never on the player's own machine, so a proof for loopback cannot have been relayed.
bool is_own_host(std::string_view dialled, const std::vector<std::string>& public_names) {
  std::string host = ascii_lower(dialled);
  if (host.ends_with('.')) host.pop_back();
  const std::optional<std::string> address = address_key(host);
  return host == "localhost" || (address && is_loopback(*address)) ||
         std::count(public_names.begin(), public_names.end(), host) > 0;
}

}  // namespace

std::optional<LoginRefusal> check_hello(const pb::Hello& hello) {
  constexpr std::size_t kMinDeviceBytes = 16;
  constexpr std::size_t kMaxDeviceBytes = 64;
  if (hello.version() != kProtocolVersion) {
    return LoginRefusal{
        RejectReason::Malformed, pb::ERROR_CODE_WRONG_VERSION,
        fmt::format("This server speaks protocol version {}, not {}. Use a client that matches it.",
                    kProtocolVersion, hello.version())};
  }
  if (hello.kind() < pb::PLAYER_KIND_UNSPECIFIED || hello.kind() > pb::PLAYER_KIND_LOAD)
    return malformed("A client cannot be that kind of player.");
  if (hello.kind() == pb::PLAYER_KIND_LOAD || hello.name().empty()) return std::nullopt;
  if (const CheckedName checked = check_name(hello.name(), kPlayerNameLimit); !checked.problem.empty())
    return LoginRefusal{RejectReason::Name, pb::ERROR_CODE_BAD_NAME, "The name " + checked.problem};
  if (!hello.secret().empty() && hello.public_key().empty()) {
    return LoginRefusal{
        RejectReason::Name, pb::ERROR_CODE_UPDATE_NEEDED,
        "Upgrade your client: this server takes a proof of your name, and no longer your secret."};
  }
  if (hello.public_key().size() != kPublicKeyBytes)
    return malformed("A name needs a public key of 32 bytes.");
  if (!hello.device().empty() &&
      (hello.device().size() < kMinDeviceBytes || hello.device().size() > kMaxDeviceBytes))
    return malformed("A device token has 16 to 64 bytes.");
  return std::nullopt;
}

void ConnectionKey::draw_nonce() { random_bytes(nonce_.size()).copy(nonce_.data(), nonce_.size()); }

std::variant<SignIn, LoginRefusal> ConnectionKey::verify(const pb::Hello& hello, const pb::Proof& proof,
                                                         const std::vector<std::string>& public_names) const {
  SignIn request{.wanted = {0, check_name(hello.name(), kPlayerNameLimit).name},
                 .public_key = hello.public_key(),
                 .transcript = proof_transcript(nonce(), hello, proof.host()),
                 .secret_mac = proof.secret_mac()};
  if (!ed25519_verify(public_key(), request.transcript, proof.signature()))
    return malformed("That proof does not match your public key.");
  if (proof.host().empty()) return request;
  if (!public_names.empty() && !is_own_host(proof.host(), public_names)) {
    return LoginRefusal{
        RejectReason::Name, pb::ERROR_CODE_WRONG_HOST,
        fmt::format("Connect to this server as {}. Its operator can allow other names with --public-name.",
                    public_names.front())};
  }
  request.wanted.id = hello.player();
  request.device = hello.device();
  request.made_up = hello.made_up();
  return request;
}

bool ConnectionKey::has_signed(const pb::Account& request) const {
  return ed25519_verify(public_key(), account_transcript(nonce(), request), request.signature());
}

}  // namespace snakepit::server
