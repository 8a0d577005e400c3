#include "client/cli/profile.hpp"

#include <gmock/gmock.h>

#include <future>

#include "tests/support/scratch.hpp"

namespace snakepit::client {
namespace {

TEST(Profiles, MakeOnePrivateSecretThoughClientsStartAtOnce) {
  const Scratch home;
  const Profile profile(home / "snakepit");
  std::array<std::future<std::string>, 4> secrets;
  for (auto& secret : secrets) secret = std::async(std::launch::async, [&] { return profile.secret(); });
  for (auto& secret : secrets) {
    const std::string made = secret.get();
    EXPECT_EQ(made, profile.secret());
  }
  using std::filesystem::perms;
  EXPECT_EQ(std::filesystem::status(home / "snakepit/secret.toml").permissions(),
            perms::owner_read | perms::owner_write);
  EXPECT_NE(profile.secret(), Profile(home / "other").secret());
}

TEST(Profiles, KeepWhatTheyDoNotKnowHoweverTheFileWasSaved) {
  const Scratch home;
  home.write("profile.toml", "\xef\xbb\xbfName = \"Zoë\"  \r\n\r\nlater = 3\r\n");
  const Profile profile(home.path());
  EXPECT_EQ(profile.get("name"), "Zoë");
  profile.set("name", "a \"quoted\" one");
  EXPECT_EQ(profile.get("name"), "a \"quoted\" one");
  EXPECT_THAT(contents_of(home / "profile.toml"), testing::HasSubstr("later = 3"));
}

TEST(Profiles, ThatAreBrokenAreNamedByLineAndLeftAlone) {
  const Scratch home;
  const std::string broken = "name = \"one\"\nserver = \n";
  home.write("profile.toml", broken);
  EXPECT_THAT([&] { Profile(home.path()).set("name", "two"); },
              testing::ThrowsMessage<std::runtime_error>(testing::HasSubstr("profile.toml:2")));
  EXPECT_EQ(contents_of(home / "profile.toml"), broken);
}

}  // namespace
}  // namespace snakepit::client
