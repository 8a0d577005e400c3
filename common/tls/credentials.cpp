#include "common/tls/credentials.hpp"

#include <fmt/chrono.h>
#include <openssl/ssl.h>
#include <openssl/x509v3.h>

#include <ctime>

namespace snakepit {
namespace {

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
  return X509_cmp_current_time(X509_get0_notBefore(certificate())) < 0 &&
         X509_cmp_current_time(X509_get0_notAfter(certificate())) > 0;
}

std::chrono::system_clock::time_point TlsCredentials::expires_at() const {
  std::tm parts{};
  ASN1_TIME_to_tm(X509_get0_notAfter(certificate()), &parts);
  // The clock cannot hold the year 9999, which stands for no expiry.
  return std::chrono::system_clock::from_time_t(std::min<std::time_t>(timegm(&parts), std::int64_t{1} << 33));
}

std::string TlsCredentials::validity() const {
  return fmt::format("valid from {} to {}", date_of(X509_get0_notBefore(certificate())),
                     date_of(X509_get0_notAfter(certificate())));
}

bool TlsCredentials::same_certificate(const TlsCredentials& other) const {
  return X509_cmp(certificate(), other.certificate()) == 0;
}

bool TlsCredentials::lacks_intermediates() const {
  STACK_OF(X509)* intermediates = nullptr;
  SSL_CTX_get0_chain_certs(context_.get(), static_cast<void*>(&intermediates));
  return sk_X509_num(intermediates) <= 0 && X509_get_ext_by_NID(certificate(), NID_info_access, -1) >= 0;
}

X509* TlsCredentials::certificate() const { return SSL_CTX_get0_certificate(context_.get()); }

}  // namespace snakepit
