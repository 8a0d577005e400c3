// OpenSSH's own client and sshd, set up by scripts/ssh-server, on loopback.
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <unistd.h>

#include <csignal>

#include "tests/e2e/terminal/pty.hpp"

namespace snakepit::client {
namespace {

class Ssh : public testing::Test {
 protected:
  void SetUp() override {
    if (access("/usr/sbin/sshd", X_OK) != 0 || Process({"unshare", "--mount", "true"}).wait() != 0)
      GTEST_SKIP() << "This needs root, mount namespaces and scripts/setup --ssh.";
    // The game server's port is known to be free on the other loopback addresses.
    sshd_ = std::make_unique<Process>(
        Arguments{SNAKEPIT_SOURCE_DIR "/scripts/ssh-server", scheme_ + server_.address()},
        Arguments{"SSH_LISTEN=127.0.0.2:" + server_.port(), "SSH_STATE=" + files_ / "state",
                  "SSH_MAX_SESSIONS=2", "SSH_CLIENT_PROGRAM=" + built("snakepit")});
    ASSERT_TRUE(eventually(
        [&] { return sshd_->errors().find("Server listening") != std::string::npos || !sshd_->running(); }));
    ASSERT_TRUE(sshd_->running()) << sshd_->errors();
  }

  // With no key if `key` is empty.
  Arguments ssh(const std::string& key, const Arguments& flags = {}) const {
    if (!key.empty() && contents_of(files_ / key).empty())
      Process({"ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", files_ / key}).wait();
    Arguments words{"ssh",
                    "-F",
                    "none",
                    "-p",
                    server_.port(),
                    "-oStrictHostKeyChecking=no",
                    "-oUserKnownHostsFile=/dev/null",
                    "-oLogLevel=error",
                    "-oIdentityAgent=none",
                    "-oIdentityFile=" + (key.empty() ? "none" : files_ / key),
                    "play@127.0.0.2"};
    words.insert(words.end(), flags.begin(), flags.end());
    return words;
  }

  void visit(Pty& pty, const std::string& key, const Arguments& flags = {}) const {
    std::string line;
    for (const std::string& word : ssh(key, flags)) line += word + " ";
    pty.type(line + "\n");
  }

  bool server_logs(const std::string& text) {
    return eventually([&] { return server_.process().errors().find(text) != std::string::npos; });
  }

  std::string scheme_;
  Scratch files_;
  Server server_{{"--trusted-proxy", "127.0.0.1", "--log-level", "debug"}};
  std::unique_ptr<Process> sshd_;
};

// As in compose.yaml.
class SshOverWebSocket : public Ssh {
 protected:
  SshOverWebSocket() { scheme_ = "ws://"; }
};

TEST_F(SshOverWebSocket, TheServerSeesTheVisitorsAddress) {
  Pty pty;
  visit(pty, "", {"-b", "127.0.0.78"});
  ASSERT_SHOWS(pty, "Quick match");
  EXPECT_TRUE(server_logs("127.0.0.78"));
}

TEST_F(Ssh, AKeyKeepsItsNameFromOtherKeys) {
  for (const std::string key : {"ann", "eve", "ann"}) {
    Pty pty;
    visit(pty, key);
    ASSERT_SHOWS(pty, "What is your name?");
    pty.type("Ann\r");
    ASSERT_SHOWS(pty, key == "ann" ? "Quick match" : "is taken");
    pty.type("\x03");
    ASSERT_SHOWS(pty, "[130]$");
  }
}

TEST_F(Ssh, AGuestPlaysWithNoPromptAndTheServerSeesTheirAddress) {
  Pty pty;
  visit(pty, "", {"-b", "127.0.0.77"});
  ASSERT_SOON(pty, pty.find("guest-") && pty.find("Quit"));
  EXPECT_FALSE(pty.find("Server"));
  EXPECT_TRUE(server_logs("127.0.0.77"));
  pty.type("\x1a");
  pty.type("\r");
  ASSERT_SHOWS(pty, "Length");
}

TEST_F(Ssh, ThereIsNoCommandForwardingOrSftp) {
  for (const Arguments& flags :
       {Arguments{"echo", "ran"}, Arguments{"-s", "sftp"}, Arguments{"-W", server_.address()},
        Arguments{"-N", "-oExitOnForwardFailure=yes", "-R",
                  "127.0.0.3:" + server_.port() + ":" + server_.address()}}) {
    Process client(ssh("ann", flags));
    EXPECT_GT(client.wait(), 0) << flags.front();
    EXPECT_EQ(client.output(), "");
    EXPECT_THAT(client.errors(),
                testing::ContainsRegex("needs a terminal|subsystem request failed|forwarding failed"));
  }
  Pty pty;
  visit(pty, "", {"-t", "sh"});
  ASSERT_SHOWS(pty, "Quick match");
}

TEST_F(Ssh, SessionsAreLimited) {
  std::array<Pty, 3> ptys;
  for (Pty& pty : ptys) {
    visit(pty, "");
    ASSERT_SHOWS(pty, &pty == &ptys.back() ? "Too many players" : "Quick match");
  }
}

}  // namespace
}  // namespace snakepit::client
