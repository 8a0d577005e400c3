// A Session in a cluster, with the test playing the nodes.
#include "client/session/session.hpp"

#include <gtest/gtest.h>

#include <set>

namespace snakepit::client {
namespace {

class ClusterSession : public testing::Test {
 protected:
  ClusterSession() {
    session_.start_at(parse_address("front:1"));
    session_.on_link = [this] { links_.push_back(session_.link()); };
    pb::Join join;
    join.set_room("pit");
    session_.join(join);
  }

  void open() {
    sent_.clear();
    session_.opened([this](std::string_view bytes) {
      FrameReader reader;
      reader.feed(bytes);
      std::string_view payload;
      reader.next(kMaxClientFrameBytes, payload);
      EXPECT_TRUE(parse(payload, sent_.emplace_back()));
    });
  }

  bool say(const std::function<void(pb::ServerMessage&)>& write) {
    pb::ServerMessage message;
    write(message);
    return session_.received(frame(message));
  }

  void greet(const std::vector<std::string>& nodes = {"a:1", "b:1", "c:1"}) {
    open();
    say([&](auto& message) { message.mutable_welcome()->mutable_nodes()->Add(nodes.begin(), nodes.end()); });
  }

  void admit() {
    say([](auto& message) { message.mutable_joined()->set_room("pit"); });
  }

  std::optional<Duration> redirect(const std::string& address) {
    EXPECT_FALSE(say([&](auto& message) { message.mutable_redirect()->set_address(address); }));
    return session_.closed("");
  }

  std::optional<Duration> dismiss(pb::ErrorCode code, bool store_away = false) {
    EXPECT_FALSE(say([&](auto& message) {
      message.mutable_error()->set_code(code);
      message.mutable_error()->set_closing(true);
      message.mutable_error()->set_store_away(store_away);
      message.mutable_error()->set_message("Not now.");
    }));
    return session_.closed("");
  }

  Duration silence_until_timeout() {
    const Time start = now_;
    for (now_ += session_.keep_alive_period(); session_.keep_alive();) now_ += session_.keep_alive_period();
    return now_ - start;
  }

  std::string host() const { return session_.address().host; }

  Time now_{std::chrono::hours(1)};
  Session session_{{.name = "one", .password = "sesame", .load_token = "token"},
                   {.now = [this] { return now_; }}};
  std::vector<pb::ClientMessage> sent_;
  std::vector<Link> links_;
};

TEST_F(ClusterSession, FollowsARedirectUnseen) {
  greet();
  EXPECT_EQ(redirect("b:1"), Duration::zero());
  EXPECT_EQ(host(), "b");
  EXPECT_EQ(session_.dial_limit(), Seconds(5));
  greet();
  EXPECT_EQ(sent_.at(0).hello().password(), "sesame");
  EXPECT_EQ(sent_.at(0).hello().load_token(), "token");
  EXPECT_EQ(sent_.at(2).join().redirects(), 1);
  admit();
  EXPECT_EQ(links_, std::vector{Link::Online});
  session_.closed("Lost.");
  open();
  EXPECT_EQ(sent_.at(2).join().redirects(), 0);
}

TEST_F(ClusterSession, RepeatsWhatARedirectLeftUnanswered) {
  greet();
  std::vector<pb::ClientMessage> requests(4);
  requests[0].mutable_list_rooms();
  requests[1].mutable_list_replays();
  requests[2].mutable_ready();
  requests[3].mutable_get_leaderboard();
  for (std::size_t i = 0; i < 3; ++i) session_.send(requests[i]);
  say([&](auto& message) {
    message.mutable_rooms();
    message.set_request_id(sent_.at(3).request_id());
  });
  redirect("b:1");
  session_.send(requests[3]);
  open();
  ASSERT_EQ(sent_.size(), 6);
  for (std::size_t i = 1; i < 4; ++i) EXPECT_EQ(sent_[i + 2].body_case(), requests[i].body_case());
}

TEST_F(ClusterSession, IgnoresTheRedirectOfAJoinThatWasTakenBack) {
  greet();
  session_.leave();
  EXPECT_TRUE(say([](auto& message) { message.mutable_redirect()->set_address("b:1"); }));
  EXPECT_EQ(host(), "front");
}

TEST_F(ClusterSession, GivesUpOnARingOfRedirects) {
  int followed = 0;
  for (greet(); followed < 100 && redirect("b:1"); greet()) ++followed;
  EXPECT_EQ(followed, 8);
  EXPECT_NE(session_.problem().find("sending you on"), std::string::npos);
}

TEST_F(ClusterSession, OutlastsRedirectsToADeadNode) {
  for (int i = 0; i < 20; ++i) {
    greet();
    ASSERT_TRUE(redirect("b:1"));
    ASSERT_LE(session_.closed("Refused.").value(), Millis(500));
    ASSERT_NE(host(), "b");
  }
  greet();
  admit();
  EXPECT_EQ(links_, (std::vector{Link::Online, Link::Reconnecting, Link::Online}));
}

TEST_F(ClusterSession, TriesTheFailedNodeLastUnderEitherName) {
  greet({"a:1", "b:1", "", "bad host:1", "d:0", ":5", "c:1", "b:1"});
  admit();
  std::vector<std::string> tried;
  for (int i = 0; i < 3; ++i) {
    session_.closed("Lost.");
    tried.push_back(host());
  }
  EXPECT_EQ((std::set{tried[0], tried[1]}), (std::set<std::string>{"b", "c"}));
  EXPECT_EQ(tried[2], "a");
}

TEST_F(ClusterSession, ComesRoundToEveryAddressAndKeepsSixteenNodes) {
  std::vector<std::string> nodes(100);
  for (std::size_t i = 0; i < nodes.size(); ++i) nodes[i] = "n" + std::to_string(i) + ":1";
  greet(nodes);
  std::set<std::string> tried;
  for (int i = 0; i < 100; ++i) {
    session_.closed("Lost.");
    tried.insert(host());
  }
  EXPECT_EQ(tried.size(), 17);
}

TEST_F(ClusterSession, LeavesAFrozenNodeSoon) {
  greet();
  admit();
  EXPECT_EQ(silence_until_timeout(), Millis(3500));
  session_.closed("");
  EXPECT_EQ(session_.dial_limit(), Millis(1500));
  open();
  EXPECT_EQ(silence_until_timeout(), Millis(1500));
  now_ += Seconds(4);
  EXPECT_EQ(session_.dial_limit(), Seconds(5));
}

TEST_F(ClusterSession, BearsWithASingleHost) {
  greet({});
  EXPECT_EQ(silence_until_timeout(), Millis(8500));
  session_.closed("");
  EXPECT_EQ(session_.dial_limit(), Seconds(5));
  EXPECT_EQ(host(), "front");
}

TEST_F(ClusterSession, DialsAnotherNodeAtOnceOnAHandover) {
  greet();
  admit();
  EXPECT_EQ(dismiss(pb::ERROR_CODE_SHUTTING_DOWN), Duration::zero());
  EXPECT_TRUE(host() == "b" || host() == "c");
}

TEST_F(ClusterSession, WaitsForTheDatabaseAsLongAsANodeSaysSo) {
  greet();
  admit();
  say([](auto& message) { message.mutable_stall()->set_stalled(true); });
  EXPECT_TRUE(session_.stalled());
  for (int i = 0; i < 30; ++i, now_ += Seconds(10), open())
    ASSERT_TRUE(dismiss(pb::ERROR_CODE_UNAVAILABLE, true));
  EXPECT_EQ(session_.problem(), "Not now.");
  EXPECT_FALSE(session_.stalled());
  now_ += Seconds(60);
  EXPECT_FALSE(session_.closed("Refused."));
}

TEST_F(ClusterSession, GivesUpOnAFullNodeAfterAMinute) {
  greet();
  const Time start = now_;
  while (dismiss(pb::ERROR_CODE_UNAVAILABLE) && now_ - start < Seconds(300)) {
    now_ += Seconds(10);
    greet();
  }
  EXPECT_EQ(now_ - start, Seconds(60));
  EXPECT_TRUE(session_.problem().ends_with("Not now."));
}

TEST_F(ClusterSession, PassesOverANodesAddressThatSomethingElseNowHas) {
  greet();
  admit();
  session_.closed("Lost.");
  open();
  EXPECT_FALSE(session_.received("\xff\xff\xff\x7f"));
  EXPECT_TRUE(session_.closed(""));
}

TEST_F(ClusterSession, DialsANodeThatJoinedLater) {
  greet({"a:1"});
  admit();
  say([](auto& message) {
    for (const char* node : {"a:1", "late:1"}) message.mutable_nodes()->add_addresses(node);
  });
  session_.closed("Lost.");
  EXPECT_EQ(host(), "late");
}

TEST_F(ClusterSession, MatchesAnErrorToItsRequestByIdAndStaysOnline) {
  greet({"a:1"});
  std::vector<pb::ClientMessage> requests(2);
  requests[0].mutable_list_rooms();
  requests[1].mutable_list_replays();
  for (const pb::ClientMessage& request : requests) session_.send(request);
  std::optional<pb::ClientMessage::BodyCase> refused;
  session_.on_message = [&](const auto&, const Arrival& arrival) { refused = arrival.request; };
  EXPECT_TRUE(say([&](auto& message) {
    message.set_request_id(sent_.back().request_id());
    message.mutable_error()->set_code(pb::ERROR_CODE_UNKNOWN_REQUEST);
  }));
  EXPECT_EQ(refused, pb::ClientMessage::kListReplays);
  redirect("b:1");
  open();
  ASSERT_EQ(sent_.size(), 4);
  EXPECT_TRUE(sent_.back().has_list_rooms());
}

TEST_F(ClusterSession, SaysOnRejoiningWhetherTheRoomWasAQuickMatch) {
  for (const bool quick : {true, false}) {
    greet();
    say([&](auto& message) { message.mutable_joined()->set_quick(quick); });
    session_.closed("Lost.");
    greet();
    EXPECT_TRUE(sent_.at(2).join().has_quick());
    EXPECT_EQ(sent_.at(2).join().quick(), quick);
    session_.closed("Lost.");
  }
}

TEST_F(ClusterSession, IgnoresTheReplyToASupersededJoin) {
  greet();
  const std::uint32_t superseded = sent_.back().request_id();
  session_.join({});
  for (const std::uint32_t id : {superseded, sent_.back().request_id()}) {
    say([&](auto& message) {
      message.mutable_joined();
      message.set_request_id(id);
    });
    EXPECT_EQ(session_.in_room(), id != superseded);
  }
}

TEST_F(ClusterSession, AKickFromTheLastRoomDoesNotEndTheNextJoin) {
  greet();
  admit();
  session_.join({});
  say([](auto& message) {
    message.mutable_error()->set_code(pb::ERROR_CODE_KICKED);
    message.mutable_error()->set_outside(true);
  });
  admit();
  EXPECT_TRUE(session_.in_room());
}

}  // namespace
}  // namespace snakepit::client
