// Which secret a Session reveals to which server, with the test playing the servers.
#include <gtest/gtest.h>

#include <map>

#include "client/session/session.hpp"
#include "common/base/crypto.hpp"
#include "common/protocol/name_proof.hpp"

namespace snakepit::client {
namespace {

constexpr const char* kSecret = "the secret of this profile";

class NameProof : public testing::Test {
 protected:
  Session& start(const char* address, const std::string& fallback_name = "") {
    const auto policy = [this](const Address& server) { return secret_policy(server, read_); };
    session_ = std::make_unique<Session>(
        Identity{.name = "ann", .secret = kSecret, .secret_policy = policy, .fallback_name = fallback_name});
    session_->start_at(parse_address(address));
    session_->join({});
    return *session_;
  }

  pb::Hello open() {
    sent_.clear();
    session_->opened([this](std::string_view bytes) {
      std::string_view payload;
      take_frame(bytes, kMaxClientFrameBytes, payload);
      parse(payload, sent_.emplace_back());
    });
    return sent_.at(0).hello();
  }

  void say(const std::function<void(pb::ServerMessage&)>& write) {
    pb::ServerMessage message;
    write(message);
    if (!session_->received(frame(message))) session_->closed("");
  }

  void refuse(pb::ErrorCode code) {
    say([&](auto& message) {
      message.mutable_error()->set_code(code);
      message.mutable_error()->set_closing(true);
    });
  }

  void challenge() {
    say([](auto& message) { message.mutable_challenge()->set_nonce(std::string(kNonceBytes, 'n')); });
  }

  void welcome_and_redirect(const char* node) {
    say([](auto& message) { message.mutable_welcome(); });
    say([&](auto& message) { message.mutable_redirect()->set_address(node); });
  }

  // Acts as an old server. Returns the secret that it gets, or nothing.
  std::string secret_sent_to_old_server() {
    if (const pb::Hello hello = open(); !hello.secret().empty()) return hello.secret();
    refuse(pb::ERROR_CODE_MALFORMED);
    return session_->link() == Link::Ended ? "" : open().secret();
  }

  std::map<std::string, std::string> profile_;
  ReadSetting read_ = [this](std::string_view key) { return profile_[std::string(key)]; };
  std::unique_ptr<Session> session_;
  std::vector<pb::ClientMessage> sent_;
};

TEST_F(NameProof, ANewServerGetsASignatureAndNeverTheSecret) {
  profile_["server"] = "pit:1";
  start("pit:1");
  const pb::Hello hello = open();
  challenge();
  ASSERT_EQ(sent_.size(), 4);
  EXPECT_TRUE(ed25519_verify(hello.public_key(),
                             proof_transcript(std::string(kNonceBytes, 'n'), hello.public_key(), "ann"),
                             sent_[1].proof().signature()));
  EXPECT_TRUE(sent_[3].has_join());
  for (const pb::ClientMessage& message : sent_) EXPECT_EQ(frame(message).find(kSecret), std::string::npos);
  refuse(pb::ERROR_CODE_MALFORMED);
  EXPECT_EQ(session_->link(), Link::Ended);
}

TEST_F(NameProof, AnOldServerGetsTheSecretOnlyIfAnOlderClientRecordedIt) {
  profile_ = {{"server", "Last:1"}, {"tls secure:1", "off"}};
  for (const char* known : {"last:1", "SECURE:1"}) {
    start(known);
    EXPECT_EQ(secret_sent_to_old_server(), kSecret);
  }
  start("last:2");
  EXPECT_EQ(secret_sent_to_old_server(), "");
  EXPECT_TRUE(session_->needs_secret_policy());
}

TEST_F(NameProof, OnlyAnOldServerWithTheSecretCanVouchForANode) {
  profile_["server"] = "pit:1";
  start("pit:1");
  ASSERT_EQ(secret_sent_to_old_server(), kSecret);
  welcome_and_redirect("node:1");
  EXPECT_EQ(secret_sent_to_old_server(), kSecret);

  start("pit:1");
  open();
  challenge();
  welcome_and_redirect("node:1");
  EXPECT_EQ(secret_sent_to_old_server(), "");
}

TEST_F(NameProof, ASeparateSecretIsTheSameOnEveryNodeAndDiffersBetweenServers) {
  profile_ = {{"secret a:1", "separate"}, {"secret b:1", "separate"}};
  start("a:1");
  const std::string for_a = secret_sent_to_old_server();
  EXPECT_EQ(for_a.size(), 32);
  welcome_and_redirect("b:1");
  EXPECT_EQ(secret_sent_to_old_server(), for_a);
  start("b:1");
  EXPECT_NE(secret_sent_to_old_server(), for_a);
}

TEST_F(NameProof, ANameClaimedWithASeparateSecretSurvivesTheServersUpgrade) {
  profile_["secret a:1"] = "separate";
  start("a:1");
  const std::string separate = secret_sent_to_old_server();
  start("a:1");
  for (const std::string& secret : {std::string(kSecret), separate}) {
    ASSERT_NE(session_->link(), Link::Ended);
    EXPECT_EQ(open().public_key(), public_key_of(secret));
    challenge();
    refuse(pb::ERROR_CODE_NAME_TAKEN);
  }
  EXPECT_EQ(session_->problem_code(), pb::ERROR_CODE_NAME_TAKEN);
}

TEST_F(NameProof, ABotWhoseNameNeedsTheSharedSecretPlaysUnderItsFallback) {
  profile_["secret a:1"] = "separate";
  start("a:1", "ann-2");
  secret_sent_to_old_server();
  refuse(pb::ERROR_CODE_NAME_TAKEN);
  const pb::Hello hello = open();
  EXPECT_EQ(hello.name(), "ann-2");
  EXPECT_NE(hello.secret(), kSecret);
}

}  // namespace
}  // namespace snakepit::client
