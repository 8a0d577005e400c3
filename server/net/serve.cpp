#include "server/net/serve.hpp"

#include <spdlog/spdlog.h>
#include <sys/resource.h>

#include "common/protocol/secrets.hpp"
#include "server/lobby/node.hpp"
#include "server/net/event_thread.hpp"
#include "server/net/tcp_transport.hpp"

#include <asio/signal_set.hpp>

namespace snakepit {
namespace {

using asio::ip::tcp;

constexpr Duration kAcceptPause = Millis(100);

const char* advice_for(std::error_code error) {
  if (error == asio::error::address_in_use)
    return "Stop the program that has the port, or choose another with --listen.";
  if (error == asio::error::access_denied) return "Choose a port above 1023 with --listen.";
  return "Give --listen an address of this machine, such as 127.0.0.1:7777 or 0.0.0.0:7777.";
}

tcp::acceptor listen_on(asio::io_context& context, const Address& address) {
  try {
    tcp::resolver resolver(context);
    const tcp::endpoint endpoint =
        *resolver.resolve(address.host, std::to_string(address.port), tcp::resolver::passive).begin();
    return {context, endpoint, true};
  } catch (const std::system_error& error) {
    throw std::runtime_error(fmt::format("cannot listen on {}: {}. {}", to_string(address),
                                         error.code().message(), advice_for(error.code())));
  }
}

// Deals new connections to the tick threads in turn.
class Doorman {
 public:
  Doorman(tcp::acceptor& acceptor, Node& node, std::deque<EventThread>& threads)
      : acceptor_(acceptor), node_(node), threads_(threads), pause_(acceptor.get_executor()) {}

  void accept() {
    acceptor_.async_accept(threads_[next_].context(), [this](std::error_code error, Socket socket) {
      if (!acceptor_.is_open()) return;
      if (error) return pause(error);
      failing_ = false;
      auto entry = node_.gate().admit(socket.remote_endpoint(error).address().to_string(), Clock::now());
      if (const auto* refusal = std::get_if<Refusal>(&entry)) {
        socket.write_some(asio::buffer(error_frame(*refusal, Aftermath::Closed)), error);
        return accept();
      }
      asio::post(threads_[next_].context(), [&station = node_.station(next_), accepted = std::move(socket),
                                             pass = std::get<Gate::Pass>(std::move(entry))]() mutable {
        admit_socket(station, std::move(accepted), std::move(pass));
      });
      next_ = (next_ + 1) % node_.threads();
      accept();
    });
  }

 private:
  // Out of descriptors, most likely. Those who are in play on.
  void pause(std::error_code error) {
    if (!std::exchange(failing_, true))
      spdlog::warn("not accepting connections for now: {}", error.message());
    pause_.expires_after(kAcceptPause);
    pause_.async_wait([this](std::error_code) { accept(); });
  }

  tcp::acceptor& acceptor_;
  Node& node_;
  std::deque<EventThread>& threads_;
  asio::steady_timer pause_;
  std::uint32_t next_ = 0;
  bool failing_ = false;
};

std::unique_ptr<Store> open_store(const Config& config) {
  if (config.no_store) return nullptr;
  if (!config.store.empty()) throw std::runtime_error("this build has no PostgreSQL store. Use --data.");
  auto store = open_sqlite_store({config.data, config.durability, config.retention()});
  spdlog::info("the store is in {}", config.data.string());
  return store;
}

void use_all_descriptors() {
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);
}

}  // namespace

void serve(const Config& config) {
  for (const std::string& warning : config.warnings) spdlog::warn("{}", warning);
  use_all_descriptors();
  // A log that nobody reads, or a file at its size limit, is an error to handle and no reason to die.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);

  std::deque<EventThread> threads(config.threads);
  EventThread store_thread;
  asio::io_context door;
  asio::signal_set signals(door, SIGTERM, SIGINT);
  tcp::acceptor acceptor = listen_on(door, config.listen);

  std::vector<Runner*> runners;
  runners.reserve(threads.size());
  for (EventThread& thread : threads) runners.push_back(&thread);
  const std::unique_ptr<Store> store = open_store(config);
  Node node({config.house, config.policy, secret_seed(), store.get()}, runners, store_thread);
  Doorman doorman(acceptor, node, threads);
  doorman.accept();

  const auto work = asio::make_work_guard(door);
  signals.async_wait([&](std::error_code, int) {
    spdlog::info("shutting down");
    acceptor.close();
    node.stop([&door] { door.stop(); });
  });
  store_thread.start("store");
  for (EventThread& thread : threads) thread.start("ticks");
  const tcp::endpoint bound = acceptor.local_endpoint();
  spdlog::info("listening on {}", to_string(Address{bound.address().to_string(), bound.port()}));
  door.run();

  for (EventThread& thread : threads) thread.stop();
  store_thread.stop();
}

}  // namespace snakepit
