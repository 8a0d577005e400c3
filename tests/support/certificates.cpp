#include "tests/support/certificates.hpp"

#include "tests/support/process.hpp"

namespace snakepit {
namespace {

void run_openssl(Arguments words) {
  words.insert(words.begin(), "openssl");
  Process process(words);
  if (process.wait() != 0) throw std::runtime_error("openssl failed: " + process.errors());
}

// Elliptic keys take a moment to make; RSA ones can take seconds.
void request_with_new_key(const std::string& key, Arguments words) {
  words.insert(words.begin(),
               {"req", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-noenc", "-keyout", key});
  run_openssl(std::move(words));
}

}  // namespace

Authority::Authority() {
  request_with_new_key(files_ / "ca.key", {"-x509", "-subj", "/CN=" + files_.path().filename().string(),
                                           "-addext", "keyUsage=keyCertSign", "-days", "2", "-out", file()});
}

Certificate Authority::issue(const std::string& names, int days) {
  const std::string serial = std::to_string(++issued_);
  Certificate made{files_ / (serial + ".pem"), files_ / (serial + ".key")};
  const std::string request = files_ / "request.pem";
  request_with_new_key(made.key, {"-subj", "/CN=Server " + serial, "-out", request});
  run_openssl({"x509", "-req", "-in", request, "-CA", file(), "-CAkey", files_ / "ca.key", "-set_serial",
               serial, "-days", std::to_string(days), "-out", made.file, "-extfile",
               files_.write("extensions", "subjectAltName=" + names + "\n")});
  return made;
}

}  // namespace snakepit
