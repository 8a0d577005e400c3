// The server's TLS certificate, kept current while it runs. All calls are on the main thread.
#pragma once

#include "common/tls/credentials.hpp"
#include "server/config/config.hpp"

namespace snakepit::server {

class Certificate {
 public:
  // Throws std::invalid_argument with a line that says which file is at fault.
  explicit Certificate(const Config& config);

  const TlsCredentials& credentials() const { return credentials_; }
  // For dialling another node of the cluster.
  const std::shared_ptr<Trust>& node_trust();
  // What the host should know about the certificate in use.
  std::vector<std::string> warnings() const;
  // Reads the files again, and keeps the old certificate if they are unusable. Logs the outcome, but nothing
  // for unchanged files if `quiet`.
  void reload(bool quiet);

 private:
  const Config& config_;
  TlsCredentials credentials_;
  std::shared_ptr<Trust> node_trust_;  // Loaded on first use, since the system's authorities take megabytes.
};

}  // namespace snakepit::server
