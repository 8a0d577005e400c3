// A profile that version 0.1 wrote. tests/server/store/format-2/README.md says what it holds.
#include <gtest/gtest.h>

#include "common/base/crypto.hpp"
#include "common/protocol/name_proof.hpp"
#include "tests/client/ui/test_app.hpp"

namespace snakepit::client {
namespace {

struct StoredProfile : testing::Test {
  StoredProfile() {
    std::filesystem::copy(SNAKEPIT_SOURCE_DIR "/tests/server/store/format-2/profile", app.folder.path());
  }

  TestApp app;
  const std::string secret = "5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e";
};

TEST_F(StoredProfile, LogsInUnderItsNameWithItsSecret) {
  app.start();
  EXPECT_EQ(app.sent.at(0).hello().name(), "Sepp");
  EXPECT_EQ(app.sent.at(0).hello().public_key(), public_key_of(secret));
}

TEST_F(StoredProfile, GoesBackToItsLink) {
  app.start_at_title();
  EXPECT_EQ(app.dialled, (Address{"127.0.0.1", 1}));
  EXPECT_EQ(Profile(app.folder.path()).get("server"), "http://127.0.0.1:1/");
}

TEST_F(StoredProfile, TriesTheDerivedSecretThatOwnsItsName) {
  app.start();
  app.refuse(pb::ERROR_CODE_NAME_TAKEN, "Taken.");
  app.open();
  EXPECT_EQ(app.sent.back().hello().public_key(),
            public_key_of(hmac(secret, "snakepit secret for 127.0.0.1:1")));
}

TEST_F(StoredProfile, DoesNotSendItsSecretWhereItOnceWasShared) {
  app.start({.server = parse_server_url("127.0.0.2:1")});
  app.refuse(pb::ERROR_CODE_MALFORMED, "A name needs a secret.");
  EXPECT_EQ(app.exit().line, "A name needs a secret.");
  for (const pb::ClientMessage& message : app.sent) EXPECT_EQ(frame(message).find(secret), std::string::npos);
}

}  // namespace
}  // namespace snakepit::client
