#include "common/tls/tls_client.hpp"

#include <fmt/format.h>
#include <openssl/ssl.h>
#include <openssl/x509v3.h>

#include <filesystem>

#include "common/base/text.hpp"

namespace snakepit {

struct Trust {
  Trust() {
    SSL_CTX_set_min_proto_version(context.get(), TLS1_2_VERSION);
    // So that a file may also hold an intermediate authority, or the server's own certificate.
    X509_VERIFY_PARAM_set_flags(SSL_CTX_get0_param(context.get()), X509_V_FLAG_PARTIAL_CHAIN);
    SSL_CTX_set_verify(context.get(), SSL_VERIFY_PEER, nullptr);
  }

  std::shared_ptr<SSL_CTX> context{SSL_CTX_new(TLS_client_method()), SSL_CTX_free};
};

namespace {

bool is_ip(const std::string& host) {
  ASN1_OCTET_STRING* parsed = a2i_IPADDRESS(host.substr(0, host.find('%')).c_str());
  ASN1_OCTET_STRING_free(parsed);
  return parsed != nullptr;
}

}  // namespace

bool certifies(X509* certificate, const std::string& host) {
  return (is_ip(host) ? X509_check_ip_asc(certificate, host.c_str(), 0)
                      : X509_check_host(certificate, host.data(), host.size(),
                                        X509_CHECK_FLAG_NO_PARTIAL_WILDCARDS, nullptr)) == 1;
}

std::shared_ptr<Trust> load_trust(const std::string& ca_file) {
  auto trust = std::make_shared<Trust>();
  if (ca_file.empty()) {
    SSL_CTX_set_default_verify_paths(trust->context.get());
    return trust;
  }
  std::error_code error;
  const bool is_file = std::filesystem::is_regular_file(ca_file, error);
  if (is_file && SSL_CTX_load_verify_file(trust->context.get(), ca_file.c_str()) == 1) return trust;
  throw std::invalid_argument(fmt::format(
      "cannot use {} as the authority: {}. Give --ca a PEM certificate, or --tls for the system's.",
      printable(ca_file), is_file ? "no certificate can be read from it" : "there is no such file"));
}

std::shared_ptr<Trust> load_node_trust(const std::string& own_chain_file) {
  std::shared_ptr<Trust> trust = load_trust(own_chain_file);
  SSL_CTX_set_default_verify_paths(trust->context.get());
  return trust;
}

TlsClient::TlsClient(const Trust& trust, Address node, Address first, std::string& output)
    : filter_(trust.context), node_(std::move(node)), first_(std::move(first)), output_(output) {
  std::string& name = is_ip(node_.host) ? first_.host : node_.host;
  if (!is_ip(name)) SSL_set_tlsext_host_name(filter_.native(), name.data());
}

std::string TlsClient::receive(std::string_view bytes) {
  Decoded decoded = filter_.decrypt(bytes);
  output_ += decoded.reply;
  if (!secure_ && filter_.established()) check_name();
  if (decoded.ended && failure_.empty())
    failure_ = secure_ ? fmt::format("Lost the connection to {}.", to_string(node_)) : handshake_failure();
  return secure_ ? std::move(decoded.data) : std::string();
}

// OpenSSL's own check cannot accept either of two names when one is an IP address.
void TlsClient::check_name() {
  X509* certificate = SSL_get0_peer_certificate(filter_.native());
  secure_ =
      certificate != nullptr && (certifies(certificate, node_.host) || certifies(certificate, first_.host));
  if (secure_) return;
  failure_ = fmt::format(
      "The certificate of {} is for another name than {}. Connect by the name that it was made for.",
      to_string(node_), node_.host);
}

std::string TlsClient::handshake_failure() const {
  const std::string server = to_string(node_);
  const long verdict = SSL_get_verify_result(filter_.native());
  if (verdict == X509_V_ERR_CERT_HAS_EXPIRED || verdict == X509_V_ERR_CERT_NOT_YET_VALID) {
    return fmt::format("The certificate of {} {}. Check this machine's date, or tell the server's host.",
                       server, verdict == X509_V_ERR_CERT_HAS_EXPIRED ? "has expired" : "is not valid yet");
  }
  if (verdict != X509_V_OK) {
    return fmt::format(
        "The certificate of {} is not trusted: {}. Give the server's authority with --ca FILE.", server,
        X509_verify_cert_error_string(verdict));
  }
  if (filter_.failure_code() == SSL_R_WRONG_VERSION_NUMBER ||
      filter_.failure_code() == SSL_R_PACKET_LENGTH_TOO_LONG)
    return fmt::format("{} does not speak TLS. Check the port, or connect unencrypted with --no-tls.",
                       server);
  return fmt::format("The TLS handshake with {} failed: {}. Tell the server's host.", server,
                     filter_.failure() != nullptr ? filter_.failure() : "the server ended it");
}

}  // namespace snakepit
