#include "common/base/crypto.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <openssl/crypto.h>
#include <openssl/evp.h>
#include <openssl/hmac.h>
#include <openssl/rand.h>
#include <openssl/sha.h>

#include <cstring>
#include <memory>
#include <stdexcept>

namespace snakepit {
namespace {

using Key = std::unique_ptr<EVP_PKEY, decltype(&EVP_PKEY_free)>;
using SigningContext = std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)>;

const unsigned char* input(std::string_view bytes) {
  return reinterpret_cast<const unsigned char*>(bytes.data());
}
unsigned char* output(std::string& bytes) { return reinterpret_cast<unsigned char*>(bytes.data()); }

Key private_key(std::string_view seed) {
  return {EVP_PKEY_new_raw_private_key(EVP_PKEY_ED25519, nullptr, input(seed), seed.size()), EVP_PKEY_free};
}

}  // namespace

std::string random_bytes(std::size_t count) {
  std::string bytes(count, '\0');
  if (RAND_bytes(output(bytes), static_cast<int>(count)) != 1) {
    throw std::runtime_error("the system has no source of randomness");
  }
  return bytes;
}

std::uint64_t secret_seed() {
  std::uint64_t seed = 0;
  std::memcpy(&seed, random_bytes(sizeof seed).data(), sizeof seed);
  return seed;
}

std::string digest(std::string_view secret) {
  std::string hash(SHA256_DIGEST_LENGTH, '\0');
  SHA256(input(secret), secret.size(), output(hash));
  return hash;
}

std::string sha1(std::string_view bytes) {
  std::string hash(SHA_DIGEST_LENGTH, '\0');
  SHA1(input(bytes), bytes.size(), output(hash));
  return hash;
}

std::string hmac(std::string_view key, std::string_view message) {
  std::string mac(SHA256_DIGEST_LENGTH, '\0');
  if (HMAC(EVP_sha256(), key.data(), static_cast<int>(key.size()), input(message), message.size(),
           output(mac), nullptr) == nullptr)
    throw std::runtime_error("OpenSSL has no HMAC-SHA256");
  return mac;
}

std::string ed25519_public_key(std::string_view seed) {
  std::size_t size = 32;
  std::string key(size, '\0');
  if (EVP_PKEY_get_raw_public_key(private_key(seed).get(), output(key), &size) != 1)
    throw std::runtime_error("OpenSSL has no Ed25519");
  return key;
}

std::string ed25519_sign(std::string_view seed, std::string_view message) {
  const SigningContext context(EVP_MD_CTX_new(), EVP_MD_CTX_free);
  std::size_t size = 64;
  std::string signature(size, '\0');
  if (EVP_DigestSignInit(context.get(), nullptr, nullptr, nullptr, private_key(seed).get()) != 1 ||
      EVP_DigestSign(context.get(), output(signature), &size, input(message), message.size()) != 1)
    throw std::runtime_error("OpenSSL has no Ed25519");
  return signature;
}

bool ed25519_verify(std::string_view public_key, std::string_view message, std::string_view signature) {
  const Key key(EVP_PKEY_new_raw_public_key(EVP_PKEY_ED25519, nullptr, input(public_key), public_key.size()),
                EVP_PKEY_free);
  const SigningContext context(EVP_MD_CTX_new(), EVP_MD_CTX_free);
  return key && EVP_DigestVerifyInit(context.get(), nullptr, nullptr, nullptr, key.get()) == 1 &&
         EVP_DigestVerify(context.get(), input(signature), signature.size(), input(message),
                          message.size()) == 1;
}

bool same_secret(std::string_view a, std::string_view b) {
  return CRYPTO_memcmp(digest(a).data(), digest(b).data(), SHA256_DIGEST_LENGTH) == 0;
}

std::string to_base64(std::string_view bytes) {
  std::string text((bytes.size() + 2) / 3 * 4 + 1, '\0');
  text.resize(EVP_EncodeBlock(output(text), input(bytes), static_cast<int>(bytes.size())));
  return text;
}

std::string to_hex(std::string_view bytes) {
  return fmt::format("{:02x}", fmt::join(input(bytes), input(bytes) + bytes.size(), ""));
}

}  // namespace snakepit
