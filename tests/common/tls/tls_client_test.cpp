// Which names a node's certificate may have, against a server that lives in memory.
#include "common/tls/tls_client.hpp"

#include <gtest/gtest.h>
#include <openssl/ssl.h>

#include "tests/support/certificates.hpp"

namespace snakepit {
namespace {

struct Handshake {
  bool secure = false;
  std::string asked_for;  // By SNI.
};

Handshake handshake(const Authority& authority, const Certificate& certificate, const char* node,
                    const char* first) {
  const std::shared_ptr<SSL_CTX> context(SSL_CTX_new(TLS_server_method()), SSL_CTX_free);
  SSL_CTX_use_certificate_chain_file(context.get(), certificate.file.c_str());
  SSL_CTX_use_PrivateKey_file(context.get(), certificate.key.c_str(), SSL_FILETYPE_PEM);
  const std::shared_ptr<SSL> server(SSL_new(context.get()), SSL_free);
  SSL_set_bio(server.get(), BIO_new(BIO_s_mem()), BIO_new(BIO_s_mem()));

  std::string sent;
  TlsClient client(*load_trust(authority.file()), {node}, {first}, sent);
  client.receive({});
  BIO_write(SSL_get_rbio(server.get()), sent.data(), static_cast<int>(sent.size()));
  SSL_accept(server.get());
  for (char byte = 0; client.failure().empty() && BIO_read(SSL_get_wbio(server.get()), &byte, 1) == 1;)
    client.receive({&byte, 1});
  EXPECT_NE(client.secure(), !client.failure().empty());
  const char* name = SSL_get_servername(server.get(), TLSEXT_NAMETYPE_host_name);
  return {client.secure(), name == nullptr ? "" : name};
}

TEST(ClientTls, TakesTheNodesNameOrTheFirstAndNoOther) {
  Authority authority;
  const Certificate certificate = authority.issue("DNS:pit.example,IP:192.0.2.1");
  struct Case {
    const char* node;
    const char* first;
    bool secure;
    const char* asked_for;
  };
  for (const Case& each :
       {Case{"PIT.example", "other.example", true, "PIT.example"},
        Case{"node.example", "pit.example", true, "node.example"},
        Case{"192.0.2.9", "pit.example", true, "pit.example"}, Case{"192.0.2.1", "192.0.2.9", true, ""},
        Case{"node.pit.example", "192.0.2.9", false, "node.pit.example"}}) {
    const Handshake result = handshake(authority, certificate, each.node, each.first);
    EXPECT_EQ(result.secure, each.secure) << each.node;
    EXPECT_EQ(result.asked_for, each.asked_for);
  }
}

TEST(ClientTls, TheRightNameFromAnotherAuthorityWillNotDo) {
  Authority stranger;
  EXPECT_FALSE(
      handshake(Authority(), stranger.issue("DNS:pit.example"), "pit.example", "pit.example").secure);
}

}  // namespace
}  // namespace snakepit
