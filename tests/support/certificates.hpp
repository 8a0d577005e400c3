// A throwaway certificate authority, and servers' certificates from it.
#pragma once

#include <string>

#include "tests/support/scratch.hpp"

namespace snakepit {

// Paths of PEM files, for --tls-cert and --tls-key.
struct Certificate {
  std::string file;
  std::string key;
};

// Its files last as long as it does.
class Authority {
 public:
  Authority();

  // For --ca.
  std::string file() const { return files_ / "ca.pem"; }

  // `names` is a subjectAltName. With `days` of 0 it has expired already.
  Certificate issue(const std::string& names = "DNS:localhost,IP:127.0.0.1", int days = 2);

 private:
  Scratch files_;
  int issued_ = 0;
};

}  // namespace snakepit
