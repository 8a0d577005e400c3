#include "server/config/config.hpp"

#include <gmock/gmock.h>

#include "server/config/standing_rooms.hpp"
#include "server/config/table.hpp"
#include "tests/support/scratch.hpp"

namespace snakepit::server {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

struct Configuring : testing::Test {
  Scratch folder;

  Config load(const std::string& file, Sources sources = {}, Purpose purpose = Purpose::Serving) {
    sources.flags["config"] = folder.write("pit.toml", file);
    return load_config(sources, purpose);
  }

  std::string refusal(const std::string& file, const Sources& sources = {}) {
    try {
      load(file, sources);
    } catch (const std::invalid_argument& error) {
      return error.what();
    }
    return "accepted";
  }
};

TEST_F(Configuring, RanksFlagsOverVariablesOverTheFile) {
  const Config config = load("threads = 2\nhouse_bots = 2\nreplay_days = 2",
                             {{{"threads", "4"}}, {{"SNAKEPIT_THREADS", "3"}, {"SNAKEPIT_HOUSE_BOTS", "3"}}});
  EXPECT_EQ(config.threads, 4);
  EXPECT_EQ(config.defaults.bots, 3);
  EXPECT_EQ(config.replay_days, 2);
  EXPECT_EQ(config.replay_mb, 512);
}

TEST_F(Configuring, GivesEachLimitItsOwnKey) {
  const Limits limits =
      load(
          "max_connections = 1\nmax_rooms = 2\nroom_memory_mb = 3\nrequests_per_second = 4\n"
          "max_connections_per_address = 5\nnew_names_per_hour = 6\n"
          "new_rooms_per_minute = 7\ndownload_mb_per_minute = 8\nroom_work_per_address = 9")
          .policy.limits;
  EXPECT_EQ(
      (std::vector{limits.connections, limits.rooms, limits.room_memory_mb, limits.requests_per_second,
                   limits.connections_per_address, limits.new_names_per_hour, limits.new_rooms_per_minute,
                   limits.download_mb_per_minute, limits.room_work_per_address}),
      (std::vector{1, 2, 3, 4, 5, 6, 7, 8, 9}));
  static_assert(sizeof(Limits) == 9 * sizeof(int), "a new limit needs a setting");
}

TEST_F(Configuring, ReadsAFileAsPeopleSaveIt) {
  const Config config = load(
      "\xef\xbb\xbf\r\n  House-Bots = \"5\"  \r\nLOG_FORMAT = 'JSON'\r\n\r\n[[Room]]\r\nname = "
      "'a'\r\nmode = "
      "'Duel '");
  EXPECT_EQ(config.defaults.bots, 5);
  EXPECT_EQ(config.log_format, LogFormat::Json);
  EXPECT_EQ(config.policy.standing_rooms.at(0).settings.mode(), "duel");
}

TEST_F(Configuring, NamesTheLineAndTheNearestSpelling) {
  folder.write("bad.txt", "..\n.x");
  const std::string room = "[[room]]\nname = 'a'\n";
  const std::vector<std::array<std::string, 3>> cases{
      {"\n\nthraeds = 2", ":3:", "Did you mean 'threads'?"},
      {"tls_certificate = 'a'", ":1:", "Did you mean 'tls_cert'?"},
      {"bots = 1\nalso_wrong = 1", ":1:", "Did you mean 'house_bots'?"},
      {"\nlog_level = 'warning'", ":2:", "Did you mean 'warn'?"},
      {"durability = 'powr'", ":1:", "Did you mean 'power'?"},
      {"\nthreads = 0", ":2:", "from 1 to 256"},
      {"threads = 1.5", ":1:", "whole number"},
      {"no_store = [true]", ":1:", "true or false"},
      {"password = 0x10", ":1:", "in quotes"},
      {"\nlisten = 0.0.0.0:7777", ":2:", "in quotes"},
      {"log_format = text", ":1:", "in quotes"},
      {"size = 40x30", ":1:", "in quotes"},
      {"password = hunter2", ":1:", "in quotes"},
      {"listen = 'a:b'", ":1:", "HOST:PORT"},
      {"http = 'localhost'", ":1:", "HOST:PORT"},
      {"advertise = '0.0.0.0:7777'", ":1:", "players can dial"},
      {"data = '~/pit'", ":1:", "only a shell"},
      {"data = \"a\\u0000b\"", ":1:", "NUL"},
      {"data = ''", ":1:", "is empty"},
      {"\nmaps = 'absent'", ":2:", "No such file"},
      {"\nstore = 'postgresql://me:a/b@db/pit'", ":2:", "%2F"},
      {"tls_cert = 'a'", ":1:", "--tls-key"},
      {"tls_key = 'a'", ":1:", "--tls-cert"},
      {"house_bots = 1\nhouse-bots = 2", ":2:", "repeats"},
      {"\n[limits]\nmax_rooms = 1", ":2:", "remove this heading"},
      {"\n[[rooms]]\nname = 'a'", ":2:", "Did you mean [[room]]?"},
      {"\n[room]\nname = 'a'", ":2:", "[[room]]"},
      {"\n[[room]]\nmode = 'duel'", ":2:", "needs a name"},
      {"[[room]]\nname = \"a\\nb\"", ":2:", "control character"},
      {room + "mode = 'dual'", ":3:", "Did you mean 'duel'?"},
      {room + "map = 'rondom'", ":3:", "Did you mean 'random'?"},
      {room + "bot_level = 'herd'", ":3:", "Did you mean 'hard'?"},
      {room + "seets = 2", ":3:", "Did you mean 'seats'?"},
      {room + "threads = 2", ":3:", "above the first [[room]]"},
      {room + "tick_ms = 5", ":3:", "from 10 to 5000"},
      {room + "size = '40x30x2'", ":3:", "WIDTHxHEIGHT"},
      {room + "size = '40x30'\nwidth = 9", ":1:", "either size"},
      {room + "map = 'bad.txt'", ":3:", "line 2, column 2"},
      {room + "map = 'absent.txt'", ":3:", "No such file"},
      {room + "royale = true", ":1:", "choose duel"},
      {room + "[[room]]\nname = 'A'", ":3:", "pit.toml:1 is named 'A' too"},
  };
  for (const auto& [file, line, advice] : cases)
    EXPECT_THAT(refusal(file), AllOf(HasSubstr("pit.toml" + line), HasSubstr(advice))) << file;
  EXPECT_THAT(refusal("threads = 0", {{{"threads", "1"}}}), HasSubstr("pit.toml:1"));
  EXPECT_THAT(refusal("", {{}, {{"SNAKEPIT_LOG_FORMAT", "jsno"}}}),
              AllOf(HasSubstr("SNAKEPIT_LOG_FORMAT"), HasSubstr("Did you mean 'json'?")));
}

TEST_F(Configuring, RefusesAFileThatIsTooLargeOrNotText) {
  EXPECT_THAT(refusal(std::string(70'000, '#')), HasSubstr("over 64 KiB"));
  EXPECT_THAT(refusal(std::string("\xff\xfet\0h\0", 6)), HasSubstr("Save it as UTF-8"));
  std::string deep_key = "\n";
  for (int i = 0; i < 30'000; ++i) deep_key += "a.";
  EXPECT_THAT(refusal(deep_key + "a = 1"), HasSubstr(":2: a line may be 5000 bytes"));
  EXPECT_THAT(refusal(deep_key.substr(0, 4991) + "a = 1"), HasSubstr("not a setting"));
  std::string rooms;
  for (int i = 0; i <= 100; ++i) rooms += "[[room]]\nname = '" + std::to_string(i) + "'\n";
  EXPECT_THAT(refusal(rooms), HasSubstr(":201: a server has at most 100"));
}

TEST_F(Configuring, TakesAListAsAnArray) {
  const Config config =
      load("trusted_proxy = ['127.0.0.1', '::1']\n[[room]]\nname = 'Cup'\ncup = ['classic', 'duel']");
  EXPECT_TRUE(is_in(config.trusted_proxies, "127.0.0.1") && is_in(config.trusted_proxies, "::1"));
  EXPECT_THAT(config.policy.standing_rooms.at(0).settings.cup(), ElementsAre("classic", "duel"));
  EXPECT_THAT(load("trusted_proxy = []").trusted_proxies, IsEmpty());
}

TEST_F(Configuring, RefusesAnArrayOfOtherThingsOrForOneValue) {
  EXPECT_THAT(refusal("trusted_proxy = [1]"), HasSubstr("pit.toml:1: trusted_proxy must be text in quotes"));
  EXPECT_THAT(refusal("listen = ['a:1', 'b:2']"), HasSubstr("listen takes one value, not a list"));
}

TEST_F(Configuring, ReadsAddresses) {
  EXPECT_EQ(load("").http, std::nullopt);
  EXPECT_EQ(load("http = 9000").http, (Address{"127.0.0.1", 9000}));
  EXPECT_EQ(load("http = ':9000'").http, (Address{"127.0.0.1", 9000}));
  EXPECT_EQ(load("http = '[::]:0'").http, (Address{"::", 0}));
  EXPECT_EQ(load("http = 9000", {{{"http", ""}}}).http, std::nullopt);
  EXPECT_EQ(load("listen = '0.0.0.0'").listen, (Address{"0.0.0.0", 7777}));
  EXPECT_EQ(load("advertise = 'pit.example'").advertise, (Address{"pit.example", 0}));
  EXPECT_EQ(load("advertise = '2001:db8::1'").advertise, (Address{"2001:db8::1", 0}));
  EXPECT_EQ(load("advertise = '[2001:db8::1]:9'").advertise, (Address{"2001:db8::1", 9}));
}

TEST_F(Configuring, FindsPathsFromTheFileButLeavesThoseOfFlags) {
  const Config config = load("data = 'state'\ntls_cert = '/a.pem'", {{{"tls-key", "a.key"}}});
  EXPECT_EQ(config.data, folder / "state");
  EXPECT_EQ(config.tls_cert, "/a.pem");
  EXPECT_EQ(config.tls_key, "a.key");
}

TEST_F(Configuring, ReadsSecretsFromFiles) {
  for (const char* saved : {"open sesame", "open sesame\n", "\xef\xbb\xbfopen sesame \r\n\r\n"}) {
    folder.write("secret", saved);
    const Config config = load(
        "password_file = 'secret'\nload_token_file = 'secret'\nadmin_token_file = 'secret'\n"
        "[[room]]\nname = 'a'\npassword_file = 'secret'");
    EXPECT_THAT((std::vector{config.policy.password, config.policy.load_token, config.admin_token,
                             config.policy.standing_rooms.at(0).password}),
                testing::Each("open sesame"));
  }
  const std::vector<std::pair<std::string, std::string>> bad{
      {"\r\n", "is empty"}, {std::string(129, 'x'), "over 128 bytes"}, {"sesame\nsesame", "one line"}};
  for (const auto& [saved, why] : bad) {
    folder.write("secret", saved);
    EXPECT_THAT(refusal("password_file = 'secret'"), AllOf(HasSubstr(why), Not(HasSubstr("sesame"))));
  }
  EXPECT_THAT(refusal("", {{{"password", ""}}}), HasSubstr("is empty"));
}

TEST_F(Configuring, TakesASecretAndItsFileAsOneSetting) {
  EXPECT_EQ(load("password_file = 'absent'", {{{"password", "a"}}}).policy.password, "a");
  EXPECT_EQ(
      load("password = 'a'", {{}, {{"SNAKEPIT_PASSWORD_FILE", folder.write("b", "b")}}}).policy.password,
      "b");
  EXPECT_THAT(refusal("password = 'a'\npassword_file = 'b'"), HasSubstr("Give only one"));
}

TEST_F(Configuring, TakesAStoreOrNoneByPriority) {
  const std::string store = "store = 'postgresql://db'\n";
  EXPECT_THAT(refusal(store + "no_store = true"), HasSubstr("conflicts"));
  EXPECT_EQ(load(store, {{{"no-store", "true"}}}).store, "");
  EXPECT_FALSE(load("no_store = true", {{{"store", "postgres://db"}}}).no_store);
}

TEST_F(Configuring, ShowsNoSecret) {
  const Config config = load(
      "store = 'postgresql://me:sesame@db/pit'\npassword = 'sesame'\nadmin_token = 'sesame'\n"
      "[[room]]\nname = 'a'\npassword = 'sesame'");
  EXPECT_THAT(config.summary, AllOf(testing::SizeIs(4), testing::Each(Not(HasSubstr("sesame")))));
  EXPECT_THAT(refusal("store = 'mysql://me:sesame@db'"),
              AllOf(HasSubstr("postgresql://"), Not(HasSubstr("sesame"))));
  EXPECT_EQ(without_secrets("postgres://me:se@sa/me@db:5432/pit?password=sesame"),
            "postgresql://db:5432/pit");
  EXPECT_EQ(without_secrets("postgresql://db/pit"), "postgresql://db/pit");
  EXPECT_EQ(without_secrets("postgresql://db?password=se@same"), "postgresql://...");
  EXPECT_EQ(without_secrets("postgresql://me:se?same@db"), "postgresql://...");
}

TEST_F(Configuring, ShowsNoPasswordOfAUrlInTheWrongSetting) {
  const std::string url = "postgresql://me:sesame@db/pit";
  const auto misplaced = AllOf(HasSubstr("goes in the store setting"), Not(HasSubstr("sesame")));
  Config config;
  for (const Setting& setting : settings_of(config)) {
    if (setting.kind == Setting::Kind::Secret) continue;
    EXPECT_THAT(refusal(setting.key() + " = '" + url + "'"), misplaced);
    EXPECT_THAT(refusal("", {{{setting.name, url}}}), misplaced);
  }
}

TEST_F(Configuring, WarnsOnlyOfVariablesThatLookLikeSlips) {
  NamedTexts variables{{"SNAKEPIT_THREADS", ""}};
  for (const std::string name : {"PORT", "SERVICE_HOST", "SERVICE_PORT", "PORT_7777_TCP_ADDR", "HTTP_PORT",
                                 "STORE_SERVICE_HOST", "CA", "GUI"})
    variables["SNAKEPIT_" + name] = "tcp://192.0.2.1:7777";
  EXPECT_THAT(load("threads = 1", {{}, variables}).warnings, IsEmpty());
  EXPECT_THAT(load("threads = 1", {{}, {{"SNAKEPIT_PASWORD", "sesame"}}}).warnings,
              ElementsAre(AllOf(HasSubstr("Did you mean SNAKEPIT_PASSWORD?"), Not(HasSubstr("sesame")))));
}

TEST_F(Configuring, WarnsOfWhatHasNoEffect) {
  EXPECT_THAT(load("# Cut short").warnings, ElementsAre(HasSubstr("no settings")));
  EXPECT_THAT(load("admin_token = 'a'").warnings, ElementsAre(HasSubstr("without --http")));
  EXPECT_THAT(load("node_id = 'a'").warnings, ElementsAre(HasSubstr("without --store")));
}

TEST_F(Configuring, NeedsNoOtherSecretToFindTheStore) {
  const Config config =
      load("data = 'state'\npassword_file = 'absent'\n[[room]]\nmap = 'absent.txt'", {}, Purpose::StoreOnly);
  EXPECT_EQ(config.data, folder / "state");
}

TEST_F(Configuring, ReadsEverySettingOfAStandingRoom) {
  const std::string map = "......\n......\n......\n..#...\n......\n......\n";
  folder.write("maps/Yard.txt", map);
  const std::vector<StandingRoom> rooms =
      load(
          "maps = 'maps'\n"
          "[[room]]\nname = ' Duels '\nmode = 'duel'\nsize = '21 X 15'\nseats = 3\nhouse_bots = 0\nbot_level "
          "= 'hard'\n"
          "tick_ms = 90\nfood = 4\nwrap = true\nspeed_up = false\nhold = true\nfirst_to = 5\nmatch_seconds = "
          "60\n"
          "royale = true\ncontest = true\nseed = 9000000000\n"
          "[[room]]\nname = 'b'\nmap = 'yard'\n[[room]]\nname = 'c'\nmode = 'naga'\nmap = 'maps/Yard.txt'")
          .policy.standing_rooms;
  pb::RoomSettings duels;
  duels.set_mode("duel");
  duels.set_width(21);
  duels.set_height(15);
  duels.set_seats(3);
  duels.set_house_bots(0);
  duels.set_bot_level(pb::BOT_LEVEL_HARD);
  duels.set_tick_ms(90);
  duels.set_food(4);
  duels.set_wrap(true);
  duels.set_speed_up(false);
  duels.set_hold(true);
  duels.set_first_to(5);
  duels.set_match_seconds(60);
  duels.set_royale(true);
  duels.set_contest(true);
  duels.set_seed(9'000'000'000);
  ASSERT_EQ(rooms.size(), 3U);
  EXPECT_EQ(rooms[0].name, "Duels");
  EXPECT_EQ(rooms[0].settings.SerializeAsString(), duels.SerializeAsString());
  EXPECT_EQ(rooms[1].settings.mode() + " " + rooms[1].settings.map(), "maze yard");
  EXPECT_EQ(rooms[2].settings.mode() + " " + rooms[2].settings.map(), "naga Yard");
  EXPECT_EQ(draw_map(read_map(rooms[2].settings.map_text())), draw_map(read_map(map)));
}

TEST_F(Configuring, LoadsTheExampleAsItIsAndWithEveryLineSwitchedOn) {
  std::string example = contents_of(SNAKEPIT_SOURCE_DIR "/packaging/snakepit.toml");
  const Config plain = load(example);
  EXPECT_EQ(plain.policy.standing_rooms.size(), 2U);
  EXPECT_THAT(plain.warnings, IsEmpty());

  for (std::size_t at = 0; (at = example.find("\n#", at)) != std::string::npos; ++at) {
    if (std::islower(example[at + 2]) != 0 || example[at + 2] == '[') example.erase(at + 1, 1);
  }
  for (const char* file : {"password.txt", "load-token.txt", "admin-token.txt", "club-password.txt",
                           "store-url.txt", "words.txt"})
    folder.write(file, "postgresql://db");
  for (const char* file : {"club-map.txt", "maps/yard.txt"}) folder.write(file, built_in_maps().front().text);
  Config full = load(example);
  EXPECT_EQ(full.policy.standing_rooms.size(), 3U);
  for (const Setting& setting : settings_of(full))
    EXPECT_THAT(example, HasSubstr("\n" + Setting{setting.slot()}.key()));
}

TEST(ConfigurationPage, NamesEverySettingWithItsDefault) {
  const std::string page = contents_of(SNAKEPIT_SOURCE_DIR "/docs/configuration.md");
  Config config;
  for (const Setting& setting : settings_of(config)) {
    EXPECT_THAT(page, HasSubstr("`--" + setting.name +
                                (setting.placeholder.empty() ? "`" : " " + setting.placeholder)));
    // These two defaults depend on the machine.
    if (setting.fallback.empty() || setting.name == "data" || setting.name == "league-jobs") continue;
    EXPECT_THAT(page,
                HasSubstr(setting.name + " " + setting.placeholder + "` | `" + setting.fallback + "` |"));
  }
  StandingRoom room;
  for (const Setting& setting : settings_of(room, config.defaults, ""))
    EXPECT_THAT(page.substr(page.find("## Standing rooms")), HasSubstr("`" + setting.key() + "`"));
}

}  // namespace
}  // namespace snakepit::server
