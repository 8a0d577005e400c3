#include "client/net/tls.hpp"

#include <utility>

#include <fmt/core.h>
#include <openssl/x509v3.h>
#include <asio/io_context.hpp>
#include <asio/ip/address.hpp>
#include <asio/ssl/stream.hpp>
#include <asio/write.hpp>
#include <filesystem>

#include "common/base/text.hpp"

namespace snakepit::client {

struct Trust {
  asio::ssl::context context{asio::ssl::context::tls_client};
};

// What the stream takes for a socket. Its writes never wait, so a last Leave is sealed even as the program
// ends.
struct MemorySocket {
  using lowest_layer_type = MemorySocket;
  using executor_type = asio::io_context::executor_type;

  executor_type executor;
  std::string* output;
  asio::const_buffer input;

  MemorySocket& lowest_layer() { return *this; }
  executor_type get_executor() const { return executor; }

  template <typename Buffers>
  std::size_t read_some(const Buffers& buffers, std::error_code& error) {
    const std::size_t size = asio::buffer_copy(buffers, input);
    input += size;
    error = size == 0 ? asio::error::would_block : std::error_code();
    return size;
  }

  template <typename Buffers>
  std::size_t write_some(const Buffers& buffers, std::error_code& error) {
    error.clear();
    const std::size_t before = output->size();
    output->resize(before + asio::buffer_size(buffers));
    return asio::buffer_copy(asio::buffer(*output) + before, buffers);
  }
};

namespace {

bool is_ip(const std::string& host) {
  std::error_code not_numeric;
  asio::ip::make_address(host, not_numeric);
  return !not_numeric;
}

bool certifies(X509* certificate, const std::string& host) {
  return (is_ip(host) ? X509_check_ip_asc(certificate, host.c_str(), 0)
                      : X509_check_host(certificate, host.data(), host.size(),
                                        X509_CHECK_FLAG_NO_PARTIAL_WILDCARDS, nullptr)) == 1;
}

std::string handshake_failure(const std::string& server, long verdict, std::error_code error) {
  if (verdict == X509_V_ERR_CERT_HAS_EXPIRED || verdict == X509_V_ERR_CERT_NOT_YET_VALID) {
    return fmt::format("The certificate of {} {}. Check this machine's date, or tell the server's host.",
                       server, verdict == X509_V_ERR_CERT_HAS_EXPIRED ? "has expired" : "is not valid yet");
  }
  if (verdict != X509_V_OK) {
    return fmt::format(
        "The certificate of {} is not trusted: {}. Give the server's authority with --ca FILE.", server,
        X509_verify_cert_error_string(verdict));
  }
  const int reason = ERR_GET_REASON(static_cast<unsigned long>(error.value()));
  if (reason == SSL_R_WRONG_VERSION_NUMBER || reason == SSL_R_PACKET_LENGTH_TOO_LONG) {
    return fmt::format("{} does not speak TLS. Check the port, or connect unencrypted with --no-tls.",
                       server);
  }
  return fmt::format("The TLS handshake with {} failed: {}. Tell the server's host.", server,
                     error.message());
}

}  // namespace

std::shared_ptr<Trust> load_trust(const std::string& ca_file) {
  auto trust = std::make_shared<Trust>();
  SSL_CTX* native = trust->context.native_handle();
  SSL_CTX_set_min_proto_version(native, TLS1_2_VERSION);
  // So that the file may also hold an intermediate authority, or the server's own certificate.
  X509_VERIFY_PARAM_set_flags(SSL_CTX_get0_param(native), X509_V_FLAG_PARTIAL_CHAIN);
  trust->context.set_verify_mode(asio::ssl::verify_peer);
  if (ca_file.empty()) {
    trust->context.set_default_verify_paths();
    return trust;
  }
  std::error_code error;
  const bool is_file = std::filesystem::is_regular_file(ca_file, error);
  if (is_file) trust->context.load_verify_file(ca_file, error);
  if (is_file && !error) return trust;
  throw std::invalid_argument(fmt::format(
      "cannot use {} as the authority: {}. Give --ca a PEM certificate, or --tls for the system's.",
      printable(ca_file), is_file ? "no certificate can be read from it" : "there is no such file"));
}

struct TlsFilter::State {
  State(MemorySocket socket, std::shared_ptr<Trust> its_trust, Address its_node, Address its_first)
      : trust(std::move(its_trust)),
        node(std::move(its_node)),
        first(std::move(its_first)),
        stream(std::move(socket), trust->context) {}

  void shake_hands() {
    std::error_code error;
    stream.handshake(asio::ssl::stream_base::client, error);
    if (error == asio::error::would_block) return;
    if (error) {
      failure = handshake_failure(to_string(node), SSL_get_verify_result(stream.native_handle()), error);
      return;
    }
    // OpenSSL's own check cannot take either of a name and an IP address.
    X509* certificate = SSL_get0_peer_certificate(stream.native_handle());
    secure =
        certificate != nullptr && (certifies(certificate, node.host) || certifies(certificate, first.host));
    if (secure) return;
    failure = fmt::format(
        "The certificate of {} is for another name than {}. Connect by the name that it was made for.",
        to_string(node), node.host);
  }

  std::shared_ptr<Trust> trust;
  Address node;
  Address first;
  asio::ssl::stream<MemorySocket> stream;
  bool secure = false;
  std::string failure;
};

TlsFilter::TlsFilter(asio::io_context& context, std::shared_ptr<Trust> trust, Address node, Address first,
                     std::string& output)
    : state_(std::make_unique<State>(MemorySocket{context.get_executor(), &output}, std::move(trust),
                                     std::move(node), std::move(first))) {
  std::string& name = is_ip(state_->node.host) ? state_->first.host : state_->node.host;
  if (!is_ip(name)) SSL_set_tlsext_host_name(state_->stream.native_handle(), name.data());
}

TlsFilter::~TlsFilter() = default;

std::string TlsFilter::receive(std::string_view bytes) {
  State& state = *state_;
  state.stream.next_layer().input = asio::buffer(bytes.data(), bytes.size());
  if (!state.secure) state.shake_hands();
  std::string plain;
  if (!state.secure) return plain;
  std::array<char, 4096> buffer;
  std::error_code error;
  while (!error) plain.append(buffer.data(), state.stream.read_some(asio::buffer(buffer), error));
  if (error != asio::error::would_block)
    state.failure = fmt::format("Lost the connection to {}.", to_string(state.node));
  return plain;
}

void TlsFilter::send(std::string_view plain) {
  std::error_code left_for_the_read;
  asio::write(state_->stream, asio::buffer(plain.data(), plain.size()), left_for_the_read);
}

bool TlsFilter::secure() const { return state_->secure; }

const std::string& TlsFilter::failure() const { return state_->failure; }

}  // namespace snakepit::client
