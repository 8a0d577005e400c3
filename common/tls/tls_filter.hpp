// TLS for both ends, as a filter from bytes to bytes. It does no I/O, so a connection keeps its one way of
// sending and its one bounded backlog.
#pragma once

#include <openssl/bio.h>

#include <memory>
#include <string_view>

#include "common/base/byte_filter.hpp"

namespace snakepit {

// Clears OpenSSL's error queue, and returns the cause in it, or `otherwise`.
const char* take_openssl_error(const char* otherwise);

// For one thread at a time.
class TlsFilter {
 public:
  // The context decides which end this is.
  explicit TlsFilter(std::shared_ptr<SSL_CTX> context);
  TlsFilter(const TlsFilter&) = delete;
  TlsFilter& operator=(const TlsFilter&) = delete;

  // Also drives the handshake, which a client starts by passing no bytes.
  Decoded decrypt(std::string_view bytes);
  // These two return nothing before the handshake is done, or after a failure.
  std::string encrypt(std::string_view data);
  std::string close_notify();

  bool established() const { return established_; }
  // Null unless TLS has failed.
  const char* failure() const { return failure_; }
  // The SSL_R_* code of the failure.
  int failure_code() const { return failure_code_; }
  SSL* native() const { return ssl_.get(); }

 private:
  static const BIO_METHOD* bio_method();

  // OpenSSL counts references to the context too, but ThreadSanitizer cannot see that, and would report a
  // false race when the last connection frees a replaced context.
  std::shared_ptr<SSL_CTX> context_;
  std::unique_ptr<SSL, void (*)(SSL*)> ssl_;
  std::string_view input_;  // What OpenSSL has yet to read, during decrypt().
  std::string output_;
  int control_messages_ = 0;  // OpenSSL holds its address.
  bool established_ = false;
  const char* failure_ = nullptr;
  int failure_code_ = 0;
};

}  // namespace snakepit
