// Rooms, names, scores and orders, as two nodes see them.
#include <future>

#include "tests/server/store/two_nodes.hpp"

namespace snakepit::server {
namespace {

using testing::ElementsAre;

struct SharedLobby : TwoNodes {
  // Runs it on both nodes at once.
  template <typename Action>
  auto race(Action action) {
    auto first = std::async(std::launch::async, [&] { return action(a); });
    auto second = action(b);
    return std::pair(first.get(), second);
  }

  std::string match(const MatchQuery& query) const {
    const std::optional<RoomLocation> found = b->quick_match(b.epoch, query);
    return found ? found->listing.summary.name() : "";
  }

  std::vector<std::string> listed_for(const std::string& player) const {
    const pb::RoomList list = b->rooms(player_id_from(player));
    std::vector<std::string> names;
    for (const pb::RoomSummary& room : list.rooms()) names.push_back(room.name() + (room.yours() ? "*" : ""));
    EXPECT_EQ(list.total(), names.size());
    return names;
  }

  static Listing away_players(const std::string& player, Listing listed) {
    listed.away_players = {{1, pb::PLAYER_KIND_BOT}, {player_id_from(player), pb::PLAYER_KIND_PERSON}};
    return listed;
  }

  static Listing locked(Listing listed, bool standing = false) {
    listed.summary.set_locked(true);
    listed.summary.set_standing(standing);
    return listed;
  }
};

TEST_F(SharedLobby, FindsARoomByAnySpellingUntilItCloses) {
  Listing odd = away_players(R"(Zoë "\{,})", listing(R"(Den "\{,})"));
  odd.quick_key = std::string("\0\xff", 2);
  EXPECT_TRUE(a->reserve(a.epoch, 1, odd, {}));
  EXPECT_TRUE(a->reserve(a.epoch, 1, odd, {}));
  EXPECT_FALSE(b->reserve(b.epoch, 2, listing(R"(DEN "\{,})"), {}));
  const RoomLocation found = b->find(R"(den "\{,})").value();
  EXPECT_EQ(std::tie(found.owner, found.listing.quick_key, found.listing.away_players),
            std::tie(a.epoch, odd.quick_key, odd.away_players));
  EXPECT_THAT(listed_for(R"(Zoë "\{,})"), ElementsAre(odd.summary.name() + "*"));
  a->commit({.closed = {1}});
  EXPECT_TRUE(b->reserve(b.epoch, 2, odd, {}));
}

TEST_F(SharedLobby, GrantsANameOrAWishToOneOfTwoAtOnce) {
  for (int i = 1; i <= 20; ++i) {
    const std::string name = std::to_string(i);
    const auto named = race([&](const Enlisted& node) {
      return node->reserve(node.epoch, 100 * node.epoch + i, listing(name), {});
    });
    EXPECT_NE(named.first, named.second);
    const auto wished = race([&](const Enlisted& node) {
      Listing quick = listing(name + "-" + std::to_string(node.epoch));
      quick.quick_key = name;
      return node->reserve(node.epoch, 1000 * node.epoch + i, quick, MatchQuery{name, 2});
    });
    EXPECT_NE(wished.first, wished.second);
    const auto claimed = race([&](const Enlisted& node) {
      bool added = false;
      const NamedPlayer player{static_cast<PlayerId>(100 * node.epoch + i), "Ann" + name};
      node->with_players([&](PlayerTable& players) { added = players.add(player, false); }, Flush::Now);
      return added;
    });
    EXPECT_NE(claimed.first, claimed.second);
  }
}

TEST_F(SharedLobby, MatchesAKeptSeatThenCompanyThenASuspendedGame) {
  const MatchQuery ann{"key", player_id_from("Ann")};
  open_room(b, 1, listing("own", 3));
  open_room(a, 2, locked(away_players("Ann", listing("locked", 3)), true));
  open_room(a, 3, listing("paused", 3, pb::ACTIVITY_PAUSED));
  open_room(a, 4, listing("full", 4));
  EXPECT_EQ(match(ann), "");
  open_room(a, 5, away_players("Ann", listing("suspended", 0, pb::ACTIVITY_SUSPENDED)));
  EXPECT_EQ(match(ann), "suspended");
  EXPECT_EQ(match({"key", player_id_from("Ann"), pb::PLAYER_KIND_BOT}), "");
  open_room(a, 6, listing("company", 2));
  open_room(a, 7, listing("lonely", 1));
  EXPECT_EQ(match(ann), "company");
  a->renew_lease({.listings = {{7, listing("lonely", 3)}, {7, away_players("Ann", listing("lonely", 1))}}});
  EXPECT_EQ(match(ann), "lonely");
  EXPECT_EQ(match({"key", player_id_from("Bob")}), "company");
  EXPECT_EQ(match({"other", player_id_from("Ann")}), "");
  EXPECT_EQ(match({.quick_key = "key", .watch = true}), "full");
  a->renew_lease({.listings = {{2, locked(listing("locked", 9), true)}}});
  EXPECT_EQ(match({.watch = true}), "full");
}

TEST_F(SharedLobby, ListsYoursFirstAndHiddenRoomsOnlyIfYours) {
  open_room(a, 1, listing("b", 1));
  open_room(b, 2, listing("a", 1));
  open_room(a, 3, away_players("Ann", listing("fullest", 3)));
  open_room(a, 4, away_players("Ann", listing("suspended", 0, pb::ACTIVITY_SUSPENDED)));
  open_room(a, 5, away_players("Ann", locked(listing("private", 2))));
  open_room(a, 6, locked(listing("standing"), true));
  EXPECT_THAT(listed_for("Bob"), ElementsAre("fullest", "a", "b", "standing"));
  EXPECT_THAT(listed_for("Ann"), ElementsAre("fullest*", "private*", "suspended*", "a", "b", "standing"));
  for (RoomId room = 10; room < 10 + kMaxListedRooms; ++room)
    a->reserve(a.epoch, room, listing(std::to_string(room)), {});
  EXPECT_EQ(b->rooms(0).rooms().size(), kMaxListedRooms);
  EXPECT_EQ(b->rooms(0).total(), kMaxListedRooms + 4);
}

TEST_F(SharedLobby, CountsTheSamePlayersOnTwoNodesAtOnceWithoutDeadlock) {
  constexpr Tick kRounds = 30;
  race([&](const Enlisted& node) {
    std::vector<std::string> players{"p", "q", "r", "s"};
    if (node.epoch == b.epoch) std::reverse(players.begin(), players.end());
    for (Tick tick = 1; tick <= kRounds; ++tick) node->commit(round_of(players, node.epoch, tick));
    return true;
  });
  EXPECT_EQ(count("standings WHERE games = " + std::to_string(2 * kRounds)), 4);
  EXPECT_EQ(database->console().number("SELECT round(sum(rating)) FROM standings"), 4000);
}

TEST_F(SharedLobby, HandsAnOrderToEachOtherNodeOnce) {
  EXPECT_FALSE(a->apply_command(command_to(saved::AdminCommand::KIND_KICK, "one")));
  EXPECT_TRUE(a->apply_command(command_to(saved::AdminCommand::KIND_BAN, "two")));
  EXPECT_TRUE(a->renew_lease({}).commands.empty());
  const HeartbeatReply reply = b->renew_lease({});
  ASSERT_EQ(reply.commands.size(), 2U);
  EXPECT_EQ(reply.commands[1].subject(), "two");
  EXPECT_TRUE(b->renew_lease({}).commands.empty());
  EXPECT_EQ(count("orders"), 0);
}

}  // namespace
}  // namespace snakepit::server
