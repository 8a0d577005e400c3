#include "server/app/certificate.hpp"

#include <spdlog/spdlog.h>

namespace snakepit::server {
namespace {

constexpr std::chrono::days kExpiryNotice{14};

TlsCredentials load_credentials(const Config& config) {
  try {
    return {config.tls_cert, config.tls_key};
  } catch (const std::invalid_argument& error) {
    throw std::invalid_argument(error.what() + config.tls_origins);
  }
}

std::string out_of_date(const TlsCredentials& credentials, const Config& config) {
  return fmt::format("the certificate {} is out of date: it is {}", config.tls_cert.string(),
                     credentials.validity());
}

}  // namespace

Certificate::Certificate(const Config& config) : config_(config), credentials_(load_credentials(config)) {}

const std::shared_ptr<Trust>& Certificate::node_trust() {
  if (!node_trust_) node_trust_ = load_node_trust(config_.tls_cert);
  return node_trust_;
}

std::vector<std::string> Certificate::warnings() const {
  std::vector<std::string> warnings;
  const std::string file = config_.tls_cert.string();
  if (!credentials_.in_date()) {
    warnings.push_back(out_of_date(credentials_, config_));
  } else if (credentials_.expires_at() < WallClock::now() + kExpiryNotice) {
    warnings.push_back(fmt::format("the certificate {} expires soon: it is {}. Renew that file.", file,
                                   credentials_.validity()));
  }
  if (credentials_.lacks_intermediates())
    warnings.push_back(fmt::format(
        "{} holds no intermediate certificate, so clients may not trust it. Use fullchain.pem.", file));
  return warnings;
}

void Certificate::reload(bool quiet) {
  try {
    TlsCredentials fresh(config_.tls_cert, config_.tls_key);
    const bool unchanged = fresh.same_certificate(credentials_);
    if (!unchanged && !fresh.in_date()) throw std::invalid_argument(out_of_date(fresh, config_));
    credentials_ = std::move(fresh);
    if (!unchanged) {
      node_trust_.reset();
      spdlog::info("reloaded the certificate, {}", credentials_.validity());
    } else if (!quiet) {
      spdlog::info("reloaded the certificate, which is unchanged: {}", credentials_.validity());
    }
  } catch (const std::exception& error) {
    spdlog::error("keeping the old certificate: {}", error.what());
  }
  for (const std::string& warning : warnings()) spdlog::warn("{}", warning);
}

}  // namespace snakepit::server
