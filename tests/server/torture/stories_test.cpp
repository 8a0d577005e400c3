// Random evenings in a class's room, checked against ClassModel after every event. The seed replays a story.
#include <gmock/gmock.h>

#include "tests/server/simulation/any_server.hpp"
#include "tests/server/torture/class_model.hpp"
#include "tests/server/torture/seeds.hpp"

namespace snakepit::server {
namespace {

constexpr int kPeople = 5;
constexpr int kEvents = 30;
constexpr int kOwner = ClassModel::kOwner;

class Story {
 public:
  Story(WithTabs& servers, std::uint64_t seed)
      : servers_(servers), random_{seed}, room_(fmt::format("class {}", seed % 1'000'000'000)) {
    for (Person& person : people_) {
      person.browser = {.name = next_name(), .ip = "192.0.2.1"};  // A class shares one address.
    }
  }

  void tell() {
    open_the_room();
    for (int event = 0; event < kEvents && !testing::Test::HasFailure(); ++event) {
      happen();
      check_who_is_inside();
    }
    if (!testing::Test::HasFailure()) check_at_the_end();
  }

 private:
  struct Person {
    Browser browser;
    std::unique_ptr<Tab> tab;
    bool inside = false;  // By the model.
    bool seated = false;
  };

  std::string next_name() { return fmt::format("{}.{}", room_.substr(6), ++names_); }
  World& world() { return servers_.world(); }
  int any_pupil() { return random_.between(1, kPeople - 1); }

  int person_with_id(PlayerId player) const {
    return static_cast<int>(std::find_if(people_.begin(), people_.end(),
                                         [&](const Person& p) { return p.browser.player == player; }) -
                            people_.begin());
  }

  std::unique_ptr<Tab> new_tab(int who) {
    auto tab = std::make_unique<Tab>(world(), people_[who].browser, random_.below(servers_.nodes()));
    EXPECT_TRUE(tab->online()) << tab->error.message();
    tab->on_message = [this, who](const pb::ServerMessage& message) { observe(who, message); };
    return tab;
  }

  Tab& online(int who) {
    Person& person = people_[who];
    if (!person.tab || !person.tab->online()) person.tab = new_tab(who);
    return *person.tab;
  }

  Tab& owner() {
    if (!people_[kOwner].inside) join(kOwner, random_.percent(40), false);
    return *people_[kOwner].tab;
  }

  std::set<int> seated() {
    std::set<int> people;
    for (const pb::Member& member : owner().state.members()) people.insert(person_with_id(member.player()));
    return people;
  }

  // Events.

  void open_the_room() {
    model_.is_private = always_private_ = random_.percent(60);
    pb::RoomSettings cup = cup_of(3);
    cup.set_house_bots(0);
    cup.set_tick_ms(200);
    pb::Join request = join_request(room_, cup, model_.is_private ? "first" : "");
    request.set_watch(true);
    people_[kOwner].inside = true;
    ASSERT_EQ(online(kOwner).join(request), kNoError);
    key_ = owner().joined.invite_key();
    for (int pupil = 1; pupil < kPeople - 1; ++pupil) join(pupil, true, true);
  }

  void happen() {
    const int roll = random_.below(100);
    const int anyone = random_.below(kPeople);
    if (roll < 24)
      return people_[anyone].inside ? go(anyone) : join(anyone, random_.percent(75), random_.percent(70));
    if (roll < 31) return rename(anyone);
    if (roll < 37) return move_to_another_tab(anyone);
    if (roll < 47) return kick_or_unkick(any_pupil());
    if (roll < 52) return mute(any_pupil());
    if (roll < 58) return change_password();
    if (roll < 62) return lock();
    if (roll < 70) return misbehave(any_pupil());
    if (roll < 90) return play();
    interrupt(roll < 95);
  }

  void join(int who, bool wants_seat, bool has_link) {
    Person& person = people_[who];
    Tab& tab = online(who);
    // Someone whose seat is still kept was seated when the lock or password changed, so the model knows them.
    const ClassModel::Entry entry = model_.entry(who, has_link, wants_seat);
    const std::string key = has_link ? key_ : "";
    person.inside = entry == ClassModel::Entry::Allowed;
    person.seated = wants_seat;
    constexpr std::array kOutcomes{kNoError, pb::ERROR_CODE_KICKED, pb::ERROR_CODE_WRONG_PASSWORD,
                                   pb::ERROR_CODE_ROOM_LOCKED};
    ASSERT_EQ(wants_seat ? tab.play(room_, key) : tab.watch(room_, key),
              kOutcomes.at(static_cast<std::size_t>(entry)))
        << "person " << who << ": " << tab.error.message();
    if (person.inside) model_.enter(who, wants_seat);
  }

  void go(int who) {
    Person& person = people_[who];
    random_.percent(50) ? person.tab->leave() : person.tab->drop();
    world().run_for(Millis(50));
    person.inside = false;
  }

  void rename(int who) {
    const std::string name = next_name();
    ASSERT_EQ(online(who).rename(name), kNoError);
    const Person& person = people_[who];
    if (person.inside && person.seated) {
      EXPECT_EQ(person.tab->member(person.browser)->name(), name);
    }
  }

  // In the same browser, or on a new device with a code.
  void move_to_another_tab(int who) {
    Person& person = people_[who];
    if (!person.inside || !person.seated) return;
    if (random_.percent(40)) {
      Browser device{.name = next_name(), .ip = person.browser.ip};
      ASSERT_EQ(Tab(world(), device).redeem(person.tab->new_code()), kNoError);
      ASSERT_EQ(device.player, person.browser.player);
      person.browser = device;
    }
    std::unique_ptr<Tab> second = new_tab(who);
    ASSERT_EQ(second->play(room_), pb::ERROR_CODE_SEAT_IN_USE);
    pb::Join take_over = join_request(room_);
    take_over.set_take_over(true);
    ASSERT_EQ(second->join(take_over), kNoError);
    EXPECT_EQ(person.tab->error.code(), pb::ERROR_CODE_SEAT_MOVED);
    person.tab = std::move(second);
  }

  void kick_or_unkick(int who) {
    Tab& host = owner();
    if (model_.is_kicked(who)) {
      ASSERT_EQ(host.moderate("", [&](auto& m) { m.set_unkick(kicked_as_[who]); }), kNoError);
      return model_.unkick(who);
    }
    if (!people_[who].inside) return;
    kicked_as_[who] = people_[who].browser.name;
    ASSERT_EQ(host.kick(people_[who].browser), kNoError);
    model_.kick(who);
    people_[who].inside = false;
  }

  void mute(int who) {
    const pb::Member* member = owner().member(people_[who].browser);
    if (member == nullptr || member->away()) return;
    const bool muted = model_.muted.insert(who).second;
    if (!muted) model_.muted.erase(who);
    ASSERT_EQ(owner().moderate(std::string(member->name()), [&](auto& m) { m.set_mute(muted); }), kNoError);
  }

  void change_password() {
    const bool has_one = random_.percent(70);
    ASSERT_EQ(owner().moderate("", [&](auto& m) { m.set_password(has_one ? "another" : ""); }), kNoError);
    model_.set_password(has_one, seated());
    always_private_ &= has_one;
    key_ = owner().joined.invite_key();
    for (int pupil = 1; has_one && pupil < kPeople; ++pupil) people_[pupil].inside &= people_[pupil].seated;
  }

  void lock() {
    const bool locked = random_.percent(60);
    ASSERT_EQ(owner().moderate("", [&](auto& m) { m.set_lock(locked); }), kNoError);
    model_.set_lock(locked, seated());
  }

  // Whether or not they are the acting host.
  void misbehave(int who) {
    Person& person = people_[who];
    if (!person.inside) return;
    Tab& tab = *person.tab;
    const pb::ErrorCode outcome = tab.act([&](pb::ClientMessage& m) {
      switch (random_.below(6)) {
        case 0: return void(m.mutable_configure());
        case 1: return void(m.mutable_close_room());
        case 2: return m.mutable_kick()->set_player(people_[any_pupil()].browser.player);
        case 3: return m.mutable_moderate()->set_password("mine");
        case 4: return void(m.mutable_end_match());
        default: m.mutable_moderate()->set_member(person.browser.name); m.mutable_moderate()->set_mute(false);
      }
    });
    EXPECT_EQ(outcome, pb::ERROR_CODE_NOT_ALLOWED);
    const bool may_chat = person.seated && !model_.muted.contains(who);
    EXPECT_EQ(tab.may(pb::ACTION_CHAT), may_chat);
    if (!may_chat) {
      EXPECT_EQ(tab.act([](auto& m) { m.mutable_say()->set_emote(pb::EMOTE_OOPS); }),
                pb::ERROR_CODE_NOT_ALLOWED);
    }
  }

  void play() {
    Tab& host = owner();
    for (Person& person : people_) {
      if (person.tab)
        person.tab->strategy = random_.percent(50) ? std::optional(Strategy::Greedy) : std::nullopt;
    }
    if (host.may(pb::ACTION_START) && !seated().empty()) {
      ASSERT_EQ(host.start(), kNoError);
    } else if (host.may(pb::ACTION_RESUME) && random_.percent(50)) {
      ASSERT_EQ(host.pause(false), kNoError);
    } else if (host.may(pb::ACTION_END_MATCH)) {
      ASSERT_EQ(host.end_match(), kNoError);
      world().run_for(Seconds(5));
    }
    world().run_for(Millis(random_.below(6000)));
    host.act([](auto& m) { m.mutable_say()->set_emote(pb::EMOTE_NICE); });
  }

  void interrupt(bool by_crash) {
    for (Person& person : people_) {
      if (person.tab) person.tab->drop();
    }
    by_crash ? servers_.crash_and_restart()
             : servers_.take_a_break(random_.percent(50) ? Seconds(2)
                                                         : std::chrono::hours(random_.between(1, 48)));
    for (Person& person : people_) person.inside = false;
  }

  // Checks.

  void observe(int who, const pb::ServerMessage& message) {
    const bool of_room = message.has_room() || message.has_delta() || message.has_keyframe() ||
                         message.has_said() || message.has_results() || message.has_invite() ||
                         message.has_joined();
    EXPECT_TRUE(!of_room || people_[who].inside) << "person " << who << " got what only those inside may see";
    if (message.has_permissions()) {
      EXPECT_EQ(message.permissions().role() == pb::ROLE_OWNER, who == kOwner) << "ownership changed";
      EXPECT_TRUE(who == kOwner || message.permissions().watchers().empty());
    }
    if (message.has_room()) shown_private_ = message.room().locked();
    if (message.has_delta() && shown_private_) private_ticks_.insert(message.delta().tick());
    if (message.has_results()) check_cup(message.results());
  }

  void check_cup(const pb::Results& results) {
    if (results.tick() > last_results_tick_) {
      last_results_tick_ = results.tick();
      std::map<int, int> places;
      for (const pb::PlayerResult& row : results.players())
        places[person_with_id(row.player())] = static_cast<int>(row.place());
      model_.add_game(static_cast<int>(results.cup_game()), places);
    }
    std::map<int, int> shown;
    for (const pb::CupStanding& row : results.cup_standings())
      shown[person_with_id(row.player())] += static_cast<int>(row.points());
    if (results.tick() == last_results_tick_) {
      EXPECT_EQ(shown, model_.cup_points()) << "cup points were lost";
    }
  }

  void check_who_is_inside() {
    for (int who = 0; who < kPeople; ++who) {
      const Person& person = people_[who];
      EXPECT_EQ(person.tab && person.tab->inside(), person.inside)
          << "person " << who << ": " << (person.tab ? person.tab->error.message() : "");
    }
  }

  void check_at_the_end() {
    interrupt(random_.percent(50));
    EXPECT_EQ(owner().results.tick(), last_results_tick_) << "results were lost";
    Browser nobody;
    Tab stranger(world(), nobody);
    const pb::ReplayList list =
        stranger.ask([&](auto& m) { m.mutable_list_replays()->set_room(room_); }).replays();
    EXPECT_TRUE(!always_private_ || list.replays().empty());
    for (const pb::ReplayInfo& replay : list.replays()) {
      const auto first = private_ticks_.upper_bound(replay.first_tick());
      EXPECT_TRUE(first == private_ticks_.end() || *first > replay.last_tick())
          << "a private tick is in a public replay";
    }
    // The owner may have only so many rooms.
    owner().act([](auto& m) { m.mutable_close_room(); });
  }

  WithTabs& servers_;
  Random random_;
  std::string room_;
  int names_ = 0;
  std::array<Person, kPeople> people_;
  std::array<std::string, kPeople> kicked_as_;
  ClassModel model_;
  std::string key_;
  bool always_private_ = false;
  bool shown_private_ = false;
  std::set<Tick> private_ticks_;
  Tick last_results_tick_ = 0;
};

// Each seed tells several stories on the same servers.
class Stories : public WithTabs, public testing::WithParamInterface<std::uint64_t> {
 protected:
  void SetUp() override {}

  void tell(int count, bool cluster) {
    start_servers(cluster, {.seed = GetParam(), .policy = {.limits = {.new_names_per_hour = 100'000}}});
    for (int story = 0; story < count && !HasFailure(); ++story) Story(*this, mix(GetParam()) + story).tell();
    RecordProperty("stories", count);
  }
};

using OneNodeStories = Stories;
using ThreeNodesStories = Stories;

TEST_P(OneNodeStories, AgreeWithTheModel) { tell(40, false); }

TEST_P(ThreeNodesStories, AgreeWithTheModel) {
  SKIP_WITHOUT_POSTGRES();
  tell(3, true);
}

INSTANTIATE_TEST_SUITE_P(Seeds, OneNodeStories, testing::ValuesIn(torture_seeds(5)));
INSTANTIATE_TEST_SUITE_P(Seeds, ThreeNodesStories, testing::ValuesIn(torture_seeds(2)));

}  // namespace
}  // namespace snakepit::server
