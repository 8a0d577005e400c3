// A server's certificate chain and key.
#pragma once

#include <chrono>
#include <filesystem>

#include "common/tls/tls_client.hpp"

namespace snakepit {

// Filters keep what they need of it, so it can be replaced at any time.
class TlsCredentials {
 public:
  // Throws std::invalid_argument with a line that says which file is at fault.
  TlsCredentials(const std::filesystem::path& chain, const std::filesystem::path& key);

  const std::shared_ptr<SSL_CTX>& context() const { return context_; }
  bool in_date() const;
  std::chrono::system_clock::time_point expires_at() const;
  // "valid from ... to ...".
  std::string validity() const;
  bool names(const std::string& host) const { return certifies(certificate(), host); }
  bool same_certificate(const TlsCredentials& other) const;
  // The file holds only the server's certificate, and that names a place to fetch its issuer from, as those
  // of public authorities do.
  bool lacks_intermediates() const;

 private:
  X509* certificate() const;

  std::shared_ptr<SSL_CTX> context_;
};

}  // namespace snakepit
