#include "server/net/tls.hpp"

#include <fmt/chrono.h>
#include <openssl/err.h>
#include <openssl/ssl.h>

#include <array>
#include <cstring>

namespace snakepit::server {
namespace {

// Messages that carry no data, in a connection's life. A handshake takes about 12. Key updates cost a tick
// thread far more than they cost the sender, and the limit on requests never sees them.
constexpr int kMaxChatter = 100;
// A memory BIO never shrinks, so one that has held a keyframe is replaced.
constexpr std::size_t kKeptOutputBytes = 1024;

// The first error is the cause; the rest are its callers.
const char* take_openssl_error(const char* otherwise) {
  const unsigned long error = ERR_get_error();
  ERR_clear_error();
  const char* reason =
      ERR_SYSTEM_ERROR(error) ? std::strerror(ERR_GET_REASON(error)) : ERR_reason_error_string(error);
  return error != 0 && reason != nullptr ? reason : otherwise;
}

void count_chatter(int, int, int type, const void*, std::size_t, SSL*, void* count) {
  if (type == SSL3_RT_HANDSHAKE || type == SSL3_RT_ALERT) ++*static_cast<int*>(count);
}

std::string date_of(const ASN1_TIME* time) {
  std::tm parts{};
  ASN1_TIME_to_tm(time, &parts);
  return fmt::format("{:%Y-%m-%d %H:%M} UTC", parts);
}

}  // namespace

TlsCredentials::TlsCredentials(const std::filesystem::path& chain, const std::filesystem::path& key)
    : context_(SSL_CTX_new(TLS_server_method()), SSL_CTX_free) {
  SSL_CTX* context = context_.get();
  if (context == nullptr) throw std::runtime_error(take_openssl_error("OpenSSL did not start"));
  SSL_CTX_set_min_proto_version(context, TLS1_2_VERSION);
  SSL_CTX_set_cipher_list(context, "ECDHE+AESGCM:ECDHE+CHACHA20");
  SSL_CTX_set_options(context, SSL_OP_NO_RENEGOTIATION | SSL_OP_NO_TICKET);
  SSL_CTX_set_session_cache_mode(context, SSL_SESS_CACHE_OFF);
  SSL_CTX_set_num_tickets(context, 0);
  SSL_CTX_set_mode(context, SSL_MODE_RELEASE_BUFFERS);
  // Or OpenSSL would wait at the terminal for a passphrase.
  SSL_CTX_set_default_passwd_cb(context, [](char*, int, int, void*) { return -1; });

  if (SSL_CTX_use_certificate_chain_file(context, chain.c_str()) != 1) {
    throw std::invalid_argument(
        fmt::format("cannot use the certificate {}: {}. Give --tls-cert a PEM chain, the server's own first.",
                    chain.string(), take_openssl_error("it is damaged")));
  }
  if (SSL_CTX_use_PrivateKey_file(context, key.c_str(), SSL_FILETYPE_PEM) != 1 ||
      SSL_CTX_check_private_key(context) != 1) {
    throw std::invalid_argument(
        fmt::format("cannot use the key {}: {}. Give --tls-key the PEM key of {}, with no passphrase.",
                    key.string(), take_openssl_error("it is damaged"), chain.string()));
  }
}

bool TlsCredentials::in_date() const {
  const X509* own = SSL_CTX_get0_certificate(context_.get());
  return X509_cmp_current_time(X509_get0_notBefore(own)) < 0 &&
         X509_cmp_current_time(X509_get0_notAfter(own)) > 0;
}

std::string TlsCredentials::validity() const {
  const X509* own = SSL_CTX_get0_certificate(context_.get());
  return fmt::format("valid from {} to {}", date_of(X509_get0_notBefore(own)),
                     date_of(X509_get0_notAfter(own)));
}

TlsSession::TlsSession(const TlsCredentials& credentials, int socket)
    : ssl_(SSL_new(credentials.context_.get()), SSL_free) {
  if (!ssl_ || SSL_set_fd(ssl_.get(), socket) != 1) throw std::bad_alloc();
  SSL_set_msg_callback(ssl_.get(), count_chatter);
  SSL_set_msg_callback_arg(ssl_.get(), chatter_.get());
}

TlsSession::Step TlsSession::shake() {
  ERR_clear_error();
  switch (SSL_get_error(ssl_.get(), SSL_accept(ssl_.get()))) {
    case SSL_ERROR_NONE:
      SSL_set_bio(ssl_.get(), BIO_new(BIO_s_mem()), BIO_new(BIO_s_mem()));
      return Step::Done;
    case SSL_ERROR_WANT_READ: return Step::NeedsInput;
    case SSL_ERROR_WANT_WRITE: return Step::NeedsRoom;
    default: failure_ = take_openssl_error("the peer hung up"); return Step::Failed;
  }
}

TlsSession::Opened TlsSession::open(std::string_view sealed) {
  ERR_clear_error();
  BIO_write(SSL_get_rbio(ssl_.get()), sealed.data(), static_cast<int>(sealed.size()));
  Opened opened;
  std::array<char, 512> piece{};
  int size = 0;
  while ((size = SSL_read(ssl_.get(), piece.data(), piece.size())) > 0)
    opened.plain.append(piece.data(), size);
  const int outcome = SSL_get_error(ssl_.get(), size);
  if (outcome != SSL_ERROR_WANT_READ && outcome != SSL_ERROR_ZERO_RETURN)
    failure_ = take_openssl_error("bad record");
  opened.ended = outcome != SSL_ERROR_WANT_READ || *chatter_ > kMaxChatter;
  opened.reply = take_output();
  return opened;
}

std::string TlsSession::seal(std::string_view plain) {
  if (failure_ == nullptr) SSL_write(ssl_.get(), plain.data(), static_cast<int>(plain.size()));
  return take_output();
}

std::string TlsSession::goodbye() {
  if (failure_ == nullptr) SSL_shutdown(ssl_.get());
  return take_output();
}

std::string TlsSession::take_output() {
  BIO* output = SSL_get_wbio(ssl_.get());
  std::string bytes(BIO_ctrl_pending(output), '\0');
  if (!bytes.empty()) BIO_read(output, bytes.data(), static_cast<int>(bytes.size()));
  if (bytes.size() > kKeptOutputBytes) SSL_set0_wbio(ssl_.get(), BIO_new(BIO_s_mem()));
  return bytes;
}

}  // namespace snakepit::server
