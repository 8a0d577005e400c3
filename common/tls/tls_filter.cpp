#include "common/tls/tls_filter.hpp"

#include <openssl/err.h>
#include <openssl/ssl.h>

#include <array>
#include <cstring>
#include <utility>

namespace snakepit {
namespace {

// Handshake and alert messages in a connection's life. A handshake takes about 12. Key updates cost a tick
// thread far more than they cost the sender, and the limit on requests never sees them.
constexpr int kMaxControlMessages = 100;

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

// Memory BIOs would keep a buffer for each direction of each connection, and copy every byte once more.
const BIO_METHOD* TlsFilter::bio_method() {
  static const BIO_METHOD* const kMethod = [] {
    BIO_METHOD* method = BIO_meth_new(BIO_get_new_index() | BIO_TYPE_SOURCE_SINK, "TlsFilter");
    BIO_meth_set_write(method, [](BIO* bio, const char* bytes, int size) {
      static_cast<TlsFilter*>(BIO_get_data(bio))->output_.append(bytes, size);
      return size;
    });
    BIO_meth_set_read(method, [](BIO* bio, char* bytes, int size) {
      std::string_view& input = static_cast<TlsFilter*>(BIO_get_data(bio))->input_;
      const std::size_t copied = input.copy(bytes, size);
      input.remove_prefix(copied);
      BIO_clear_retry_flags(bio);
      if (copied == 0) BIO_set_retry_read(bio);
      return copied == 0 ? -1 : static_cast<int>(copied);
    });
    BIO_meth_set_ctrl(method,
                      [](BIO*, int command, long, void*) { return command == BIO_CTRL_FLUSH ? 1L : 0L; });
    return method;
  }();
  return kMethod;
}

TlsFilter::TlsFilter(std::shared_ptr<SSL_CTX> context)
    : context_(std::move(context)), ssl_(SSL_new(context_.get()), SSL_free) {
  if (!ssl_) throw std::bad_alloc();
  BIO* bio = BIO_new(bio_method());
  if (bio == nullptr) throw std::bad_alloc();
  BIO_set_data(bio, this);
  BIO_set_init(bio, 1);
  SSL_set_bio(native(), bio, bio);
  SSL_is_server(native()) == 1 ? SSL_set_accept_state(native()) : SSL_set_connect_state(native());
  SSL_set_msg_callback(native(), count_control_message);
  SSL_set_msg_callback_arg(native(), &control_messages_);
}

Decoded TlsFilter::decrypt(std::string_view bytes) {
  if (ERR_peek_error() != 0) ERR_clear_error();
  input_ = bytes;
  Decoded decoded;
  std::array<char, 512> piece{};
  int size = 0;
  while ((size = SSL_read(native(), piece.data(), piece.size())) > 0) {
    decoded.data.append(piece.data(), size);
    if (input_.empty() && SSL_pending(native()) == 0) break;
  }
  input_ = {};
  const int outcome = size > 0 ? SSL_ERROR_WANT_READ : SSL_get_error(native(), size);
  if (outcome != SSL_ERROR_WANT_READ && outcome != SSL_ERROR_ZERO_RETURN) {
    failure_code_ = ERR_GET_REASON(ERR_peek_error());
    failure_ = take_openssl_error("bad record");
  }
  established_ = established_ || !decoded.data.empty() || SSL_is_init_finished(native()) == 1;
  decoded.ended = outcome != SSL_ERROR_WANT_READ || control_messages_ > kMaxControlMessages;
  decoded.reply = std::exchange(output_, {});
  return decoded;
}

std::string TlsFilter::encrypt(std::string_view data) {
  if (established_ && failure_ == nullptr) SSL_write(native(), data.data(), static_cast<int>(data.size()));
  return std::exchange(output_, {});
}

std::string TlsFilter::close_notify() {
  if (established_ && failure_ == nullptr) SSL_shutdown(native());
  return std::exchange(output_, {});
}

}  // namespace snakepit
