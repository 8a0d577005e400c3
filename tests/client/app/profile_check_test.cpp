#include "client/app/profile_check.hpp"

#include <gmock/gmock.h>

#include "tests/support/scratch.hpp"

namespace snakepit::client {
namespace {

TEST(ProfileCheck, NamesOnlyTheKeysThatNoClientReads) {
  const Scratch folder;
  const std::string file =
      folder.write("profile.toml", "Name = 'a'\nkey-up = 'z'\n'tls a:1' = 'on'\ncolor = 'red'\n[window]\n");
  EXPECT_THAT(
      unknown_profile_keys(Profile(folder.path())),
      testing::ElementsAre(file + ":4: 'color' is not a setting, and is ignored. Did you mean 'colour'?",
                           file + ":5: 'window' is not a setting, and is ignored."));
}

}  // namespace
}  // namespace snakepit::client
