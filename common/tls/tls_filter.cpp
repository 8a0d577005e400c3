#include "common/tls/tls_filter.hpp"

#include <openssl/err.h>
#include <openssl/ssl.h>

#include <array>
#include <cstring>

namespace snakepit {
namespace {

// Handshake and alert messages in a connection's life. A handshake takes about 12. Key updates cost a tick
// thread far more than they cost the sender, and the limit on requests never sees them.
constexpr int kMaxControlMessages = 100;
// A memory BIO never shrinks, so one that has held more than this is replaced.
constexpr std::size_t kKeptOutputBytes = 1024;

void count_control_message(int, int, int type, const void*, std::size_t, SSL*, void* count) {
  if (type == SSL3_RT_HANDSHAKE || type == SSL3_RT_ALERT) ++*static_cast<int*>(count);
}

}  // namespace

// The first error is the cause; the rest are its callers.
const char* take_openssl_error(const char* otherwise) {
  const unsigned long error = ERR_get_error();
  ERR_clear_error();
  const char* reason =
      ERR_SYSTEM_ERROR(error) ? std::strerror(ERR_GET_REASON(error)) : ERR_reason_error_string(error);
  return error != 0 && reason != nullptr ? reason : otherwise;
}

TlsFilter::TlsFilter(SSL_CTX* context) : ssl_(SSL_new(context), SSL_free) {
  if (!ssl_) throw std::bad_alloc();
  SSL_set_bio(native(), BIO_new(BIO_s_mem()), BIO_new(BIO_s_mem()));
  SSL_is_server(native()) == 1 ? SSL_set_accept_state(native()) : SSL_set_connect_state(native());
  SSL_set_msg_callback(native(), count_control_message);
  SSL_set_msg_callback_arg(native(), &control_messages_);
}

Decoded TlsFilter::decrypt(std::string_view bytes) {
  ERR_clear_error();
  BIO_write(SSL_get_rbio(native()), bytes.data(), static_cast<int>(bytes.size()));
  Decoded decoded;
  std::array<char, 512> piece{};
  int size = 0;
  while ((size = SSL_read(native(), piece.data(), piece.size())) > 0) decoded.data.append(piece.data(), size);
  const int outcome = SSL_get_error(native(), size);
  if (outcome != SSL_ERROR_WANT_READ && outcome != SSL_ERROR_ZERO_RETURN) {
    failure_code_ = ERR_GET_REASON(ERR_peek_error());
    failure_ = take_openssl_error("bad record");
  }
  established_ = established_ || !decoded.data.empty() || SSL_is_init_finished(native()) == 1;
  decoded.ended = outcome != SSL_ERROR_WANT_READ || control_messages_ > kMaxControlMessages;
  decoded.reply = take_output();
  return decoded;
}

std::string TlsFilter::encrypt(std::string_view data) {
  if (established_ && failure_ == nullptr) SSL_write(native(), data.data(), static_cast<int>(data.size()));
  return take_output();
}

std::string TlsFilter::close_notify() {
  if (established_ && failure_ == nullptr) SSL_shutdown(native());
  return take_output();
}

std::string TlsFilter::take_output() {
  BIO* output = SSL_get_wbio(native());
  std::string bytes(BIO_ctrl_pending(output), '\0');
  if (!bytes.empty()) BIO_read(output, bytes.data(), static_cast<int>(bytes.size()));
  if (bytes.size() > kKeptOutputBytes) SSL_set0_wbio(native(), BIO_new(BIO_s_mem()));
  return bytes;
}

}  // namespace snakepit
