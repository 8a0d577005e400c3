#include "tests/fuzz/scenario_runner.hpp"

#include "client/app/app_options.hpp"
#include "client/session/session.hpp"
#include "common/base/text.hpp"
#include "common/grid/check.hpp"
#include "common/protocol/replay_file.hpp"
#include "tests/fuzz/target.hpp"
#include "tests/support/scratch.hpp"

namespace snakepit::client {
namespace {

constexpr int kMostSteps = 300;

// Drawing is most of the cost, and most of an input's steps were in earlier inputs. So a frame is drawn only
// after a step that this process has not seen, and at the end. A finding that is run alone gets every frame.
bool is_new(const fuzz::Step& step) {
  static std::vector<bool> seen(std::size_t{1} << 26);
  auto bit = seen[std::hash<std::string>{}(step.SerializeAsString()) % seen.size()];
  const bool was_seen = bit;
  bit = true;
  return !was_seen;
}

// A hostile server can work out the check value, though a fuzzer cannot.
pb::ServerMessage with_true_check(pb::ServerMessage message, const View& before) {
  if (!message.has_keyframe() && !message.has_delta()) return message;
  View after = message.has_delta() ? before : View{};
  apply(after, message);
  std::uint64_t sum = after.cell_sum;
  for (SeatId seat = 0; seat < after.snakes.size(); ++seat) {
    const SnakeView& snake = after.snakes[seat];
    if (!snake.body.empty()) sum += snake_term(seat, snake.body.front(), snake, snake.health);
  }
  const std::uint32_t check = check_value(sum, after.tick);
  message.has_delta() ? message.mutable_delta()->set_check(check)
                      : message.mutable_keyframe()->set_check(check);
  return message;
}

void require_printable(const std::string& text) {
  const auto control = [](unsigned char c) { return c < ' ' || c == 0x7f; };
  require(std::none_of(text.begin(), text.end(), control), "what a client prints has no control character");
}

class ScenarioRunner {
 public:
  ScenarioRunner(const fuzz::Scenario& scenario, const Frontend& frontend)
      : scenario_(scenario), frontend_(frontend) {}

  const Scratch& folder() const { return folder_; }

  void start(const Launch& launch) {
    const Dial dial = [this](const Destination&, Session& session) {
      session_ = &session;
      session.opened([](std::string_view) {});
      return std::shared_ptr<void>(nullptr, [this, &session](void*) {
        if (session_ == &session) session_ = nullptr;
      });
    };
    AppOptions options = app_options(dial, Profile(folder_.path()));
    options.replay_folder = folder_ / "replays";
    options.results_folder = folder_ / "results";
    options.default_name = "Ada";
    options.exit_on_failure = (scenario_.setup() & 4) != 0;
    options.now = [this] { return now_; };
    app_.emplace(launch, std::move(options));
    app_->on_snapshot([this](const View& view, bool follows) { frontend_.take(*app_, view, follows, now_); });
  }

  void run() {
    for (int i = 0; i < std::min(scenario_.steps_size(), kMostSteps); ++i) {
      take(scenario_.steps(i));
      app_->update();
      require_printable(app_->notice());
      if (app_->exit()) return require_printable(app_->exit()->line);
      if (is_new(scenario_.steps(i))) frontend_.draw(*app_, size_, now_);
    }
    frontend_.draw(*app_, size_, now_);
  }

 private:
  void take(const fuzz::Step& step) {
    now_ += Millis(step.has_wait_ms() ? step.wait_ms() % 100'000 : 40);
    if (step.has_key()) app_->press(static_cast<Key>(step.key() % (static_cast<int>(Key::Quit) + 1)));
    for (const char& byte : step.typed()) app_->type({&byte, 1});
    if (step.has_resize()) size_ = step.resize();
    if (session_ != nullptr && !carry(step)) {
      session_->closed("The wire broke.") ? session_->opened([](std::string_view) {})
                                          : void(session_ = nullptr);
    }
  }

  // False when the connection ends.
  bool carry(const fuzz::Step& step) {
    if (step.has_from_server())
      return session_->received(frame(with_true_check(step.from_server(), session_->view())));
    if (step.has_raw()) return session_->received(step.raw());
    return !step.has_mishap() && session_->keep_alive();
  }

  const fuzz::Scenario& scenario_;
  const Frontend& frontend_;
  Scratch folder_;
  Time now_{Seconds(1000)};
  std::uint32_t size_ = 0;
  Session* session_ = nullptr;
  std::optional<App> app_;
};

}  // namespace

void play_live(const fuzz::Scenario& scenario, const Frontend& frontend) {
  ScenarioRunner runner(scenario, frontend);
  runner.start({.room = (scenario.setup() & 1) != 0 ? "" : "den", .watch = (scenario.setup() & 2) != 0});
  runner.run();
}

void play_as_replay(const fuzz::Scenario& scenario, const Frontend& frontend) {
  std::string file = std::string(kReplayMagic) + frame(scenario.header());
  View view;
  for (const fuzz::Step& step : scenario.steps()) {
    file += step.raw();
    if (!step.has_from_server()) continue;
    const pb::ServerMessage message = with_true_check(step.from_server(), view);
    apply(view, message);
    append_frame(file, message);
  }
  ScenarioRunner runner(scenario, frontend);
  try {
    runner.start({.replay = runner.folder().write("a.replay", file)});
  } catch (const std::runtime_error& refusal) {
    return require_printable(refusal.what());
  }
  runner.run();
}

}  // namespace snakepit::client
