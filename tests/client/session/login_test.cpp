// How a Session proves its name, with the test playing the server.
#include <gtest/gtest.h>

#include "client/session/session.hpp"
#include "common/base/crypto.hpp"
#include "common/protocol/name_proof.hpp"

namespace snakepit::client {
namespace {

constexpr const char* kSecret = "the secret of this profile";

class NameProof : public testing::Test {
 protected:
  void start(const char* address, bool tries_derived_secret = false) {
    session_ = std::make_unique<Session>(
        Identity{.name = "ann", .secret = kSecret, .tries_derived_secret = tries_derived_secret});
    session_->start_at(parse_address(address));
    session_->join({});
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

  std::unique_ptr<Session> session_;
  std::vector<pb::ClientMessage> sent_;
};

TEST_F(NameProof, AServerGetsASignatureAndNeverTheSecret) {
  start("pit:1");
  const pb::Hello hello = open();
  challenge();
  ASSERT_EQ(sent_.size(), 4);
  EXPECT_TRUE(ed25519_verify(hello.public_key(),
                             proof_transcript(std::string(kNonceBytes, 'n'), hello, "pit"),
                             sent_[1].proof().signature()));
  EXPECT_TRUE(sent_[3].has_join());
  for (const pb::ClientMessage& message : sent_) EXPECT_EQ(frame(message).find(kSecret), std::string::npos);
}

TEST_F(NameProof, AfterARedirectTheProofNamesTheNode) {
  start("pit:1");
  open();
  challenge();
  say([](auto& message) { message.mutable_redirect()->set_address("node:2"); });
  open();
  challenge();
  EXPECT_EQ(sent_.at(1).proof().host(), "node");
}

TEST_F(NameProof, AReconnectionSignsInAsTheSamePlayerUnderItsNewName) {
  start("pit:1");
  open();
  challenge();
  say([](auto& message) { message.mutable_welcome()->set_player(7); });
  say([](auto& message) {
    message.mutable_identity()->set_player(7);
    message.mutable_identity()->set_name("anna");
  });
  session_->closed("Lost.");
  const pb::Hello hello = open();
  EXPECT_EQ(hello.player(), 7);
  EXPECT_EQ(hello.name(), "anna");
}

TEST_F(NameProof, AnAccountRequestIsSignedWithTheNonce) {
  start("pit:1");
  const pb::Hello hello = open();
  challenge();
  say([](auto& message) { message.mutable_welcome(); });
  pb::ClientMessage request;
  request.mutable_account()->set_rename("anna");
  session_->send(request);
  EXPECT_TRUE(ed25519_verify(hello.public_key(),
                             account_transcript(std::string(kNonceBytes, 'n'), request.account()),
                             sent_.back().account().signature()));
}

TEST_F(NameProof, HeartbeatsAreNotPromisedByDefault) {
  start("pit:1");
  EXPECT_FALSE(open().heartbeats());
}

TEST_F(NameProof, AServerThatRefusesTheProofIsNotDialledAgain) {
  start("pit:1", true);
  open();
  refuse(pb::ERROR_CODE_MALFORMED);
  EXPECT_EQ(session_->link(), Link::Ended);
}

TEST_F(NameProof, ATakenNameIsFinal) {
  start("pit:1");
  open();
  challenge();
  refuse(pb::ERROR_CODE_NAME_TAKEN);
  EXPECT_EQ(session_->link(), Link::Ended);
}

TEST_F(NameProof, TheDerivedSecretIsTriedOnceForATakenName) {
  start("Pit:1", true);
  for (const std::string& secret : {std::string(kSecret), hmac(kSecret, "snakepit secret for pit:1")}) {
    ASSERT_NE(session_->link(), Link::Ended);
    EXPECT_EQ(open().public_key(), public_key_of(secret));
    challenge();
    refuse(pb::ERROR_CODE_NAME_TAKEN);
  }
  EXPECT_EQ(session_->link(), Link::Ended);
  EXPECT_EQ(session_->problem_code(), pb::ERROR_CODE_NAME_TAKEN);
}

}  // namespace
}  // namespace snakepit::client
