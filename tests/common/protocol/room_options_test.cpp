#include "common/protocol/room_options.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <map>
#include <sstream>

#include "common/engine/rules.hpp"
#include "snakepit/v1/room.pb.h"
#include "snakepit/v1/wire.pb.h"
#include "tests/support/scratch.hpp"

namespace snakepit {
namespace {

// The rows of the table under "Room options", by each flag in their first cell.
std::map<std::string, std::string> documented_room_flags() {
  const std::string page = contents_of(SNAKEPIT_SOURCE_DIR "/docs/playing.md");
  const std::size_t start = page.find("## Room options");
  std::istringstream section(page.substr(start, page.find("\n#", start) - start));
  std::map<std::string, std::string> rows;
  for (std::string row; std::getline(section, row);) {
    if (!row.starts_with("| `--")) continue;
    std::erase(row, ',');
    const std::string cell = row.substr(0, row.find('|', 1));
    for (std::size_t at = 0; (at = cell.find("`--", at)) != std::string::npos;) {
      at += 3;
      rows[cell.substr(at, cell.find_first_of(" `", at) - at)] = row;
    }
  }
  return rows;
}

// The browser finds each setting by the name that Welcome gives.
TEST(RoomOptions, InWelcomeAreNamedAfterFieldsOfRoomSettings) {
  const std::string proto = contents_of(SNAKEPIT_SOURCE_DIR "/proto/snakepit/v1/room.proto");
  const std::size_t start = proto.find("message RoomSettings");
  const std::string settings = proto.substr(start, proto.find("\n}", start) - start);
  pb::Welcome welcome;
  describe_room_options(welcome);
  ASSERT_GT(welcome.room_options_size(), 20);
  for (const pb::RoomOptionInfo& option : welcome.room_options())
    EXPECT_THAT(settings, testing::HasSubstr(" " + option.field() + " = "));
}

TEST(RoomOptions, MatchTheTableInTheManual) {
  std::map<std::string, std::string> rows = documented_room_flags();
  for (const RoomOption& option : room_options()) {
    const std::string flag(option.flag);
    ASSERT_TRUE(rows.contains(flag)) << flag;
    if (option.kind == RoomOption::Kind::Number && option.range.most != UINT64_MAX) {
      EXPECT_THAT(rows[flag],
                  testing::HasSubstr(fmt::format(" {}–{} ", option.range.least, option.range.most)));
    }
    for (const std::string_view word : option.choices)
      EXPECT_THAT(rows[flag], testing::HasSubstr(fmt::format("`{}`", word)));
    rows.erase(flag);
    EXPECT_EQ(rows.erase("no-" + flag) == 1, option.kind == RoomOption::Kind::Override) << flag;
  }
  EXPECT_THAT(rows, testing::IsEmpty());
}

TEST(RoomOptions, OfferTheEnginesModes) {
  std::vector<std::string_view> names;
  for (const Mode& mode : modes()) names.push_back(mode.name);
  EXPECT_THAT(names, testing::ElementsAreArray(room_options().front().choices));
}

TEST(RoomOptions, GiveBackWhatWasSet) {
  for (const RoomOption& option : room_options()) {
    const std::string text = option.kind == RoomOption::Kind::Number ? std::to_string(option.range.most)
                             : option.kind != RoomOption::Kind::Word ? "on"
                             : option.choices.empty()                ? "word"
                                                                     : std::string(option.choices.back());
    pb::RoomSettings settings;
    set_option(settings, option, text);
    for (const RoomOption& other : room_options())
      EXPECT_EQ(other.get(settings), &other == &option ? text : "") << option.flag << " " << other.flag;
  }
}

}  // namespace
}  // namespace snakepit
