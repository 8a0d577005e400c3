#include "server/app/serve.hpp"

#include <spdlog/spdlog.h>
#include <sys/resource.h>

#include "common/base/crypto.hpp"
#include "common/base/text.hpp"
#include "server/app/server.hpp"
#include "server/http/admin_lock.hpp"
#include "server/http/site.hpp"
#include "server/net/acceptor.hpp"
#include "server/store/postgres_store.hpp"

#include <asio/ip/host_name.hpp>
#include <asio/signal_set.hpp>

namespace snakepit::server {
namespace {

// None, the one in a folder, or a cluster's two connections.
struct Stores {
  std::unique_ptr<Store> own;
  std::unique_ptr<ClusterStore> writer;
  std::unique_ptr<ClusterStore> reader;
};

Stores open_stores(const Config& config) {
  Stores stores;
  if (!config.store.empty()) {
    stores.writer = open_postgres_store({config.store, config.retention()});
    stores.reader = open_postgres_store({config.store, config.retention()});
    spdlog::info("the store is in {}", printable(without_secrets(config.store)));
  } else if (!config.no_store) {
    stores.own = open_sqlite_store({config.data, config.durability, config.retention()});
    spdlog::info("the store is in {}", config.data.string());
  }
  return stores;
}

NodeName name_in_cluster(const Config& config, const asio::ip::tcp::endpoint& bound) {
  const Address by_name{asio::ip::host_name(), bound.port()};
  Address address = config.advertise.value_or(bound.address().is_unspecified() ? by_name : address_of(bound));
  if (address.port == 0) address.port = bound.port();
  return {config.node_id.empty() ? to_string(by_name) : config.node_id, to_string(address)};
}

ServerOptions node_options(const Config& config, const Stores& stores, const asio::ip::tcp::endpoint& bound,
                           Executor& reader_runner) {
  ServerOptions options{config.house, config.policy, secret_seed(), stores.own.get()};
  if (stores.writer) {
    options.store = stores.writer.get();
    options.cluster = {name_in_cluster(config, bound), stores.writer.get(), stores.reader.get(),
                       &reader_runner};
  }
  return options;
}

std::unique_ptr<http::Site> site_of(const Config& config, const asio::ip::tcp::endpoint& bound) {
  if (!config.http) return nullptr;
  const http::Facts facts{config.store.empty() ? "" : name_in_cluster(config, bound).id,
                          config.policy.limits};
  return std::make_unique<http::Site>(*config.http, config.admin_token, facts);
}

std::optional<TlsCredentials> credentials_of(const Config& config) {
  if (config.tls_cert.empty()) return std::nullopt;
  try {
    return TlsCredentials(config.tls_cert, config.tls_key);
  } catch (const std::invalid_argument& error) {
    throw std::invalid_argument(error.what() + config.tls_origins);
  }
}

std::string out_of_date(const TlsCredentials& tls, const Config& config) {
  return fmt::format("the certificate {} is out of date: it is {}", config.tls_cert.string(), tls.validity());
}

std::vector<std::string> warnings_of(const Config& config, const std::optional<TlsCredentials>& tls) {
  std::vector<std::string> warnings = config.warnings;
  if (tls && !tls->in_date()) warnings.push_back(out_of_date(*tls, config));
  return warnings;
}

void reload(std::optional<TlsCredentials>& tls, const Config& config) {
  if (!tls) return spdlog::info("SIGHUP: there is no certificate, so nothing to reload");
  try {
    TlsCredentials fresh(config.tls_cert, config.tls_key);
    if (!fresh.in_date()) throw std::invalid_argument(out_of_date(fresh, config));
    *tls = std::move(fresh);
    spdlog::info("reloaded the certificate, {}", tls->validity());
  } catch (const std::exception& error) {
    spdlog::error("keeping the old certificate: {}", error.what());
  }
}

void reload_at_each(asio::signal_set& hangups, std::optional<TlsCredentials>& tls, const Config& config) {
  hangups.async_wait([&](std::error_code, int) {
    reload(tls, config);
    reload_at_each(hangups, tls, config);
  });
}

void prepare_process() {
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);
  // A log that nobody reads, or a file at its size limit, is an error to handle and no reason to die.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
}

}  // namespace

std::vector<std::string> rehearse(const Config& config) {
  if (config.http) http::check_admin_token(config.admin_token);
  return warnings_of(config, credentials_of(config));
}

void serve(const Config& config) {
  prepare_process();
  std::deque<EventThread> threads(config.threads);
  EventThread store_thread;
  EventThread reader_thread;
  asio::io_context context;
  asio::signal_set stops(context, SIGTERM, SIGINT);
  asio::signal_set hangups(context, SIGHUP);

  std::optional<TlsCredentials> tls = credentials_of(config);
  for (const std::string& warning : warnings_of(config, tls)) spdlog::warn("{}", warning);
  asio::ip::tcp::acceptor acceptor = listen_on(context, config.listen);
  const asio::ip::tcp::endpoint bound = acceptor.local_endpoint();
  std::unique_ptr<http::Site> bound_site = site_of(config, bound);
  const Stores stores = open_stores(config);

  std::vector<Executor*> runners;
  runners.reserve(threads.size());
  for (EventThread& thread : threads) runners.push_back(&thread);
  Server node(node_options(config, stores, bound, reader_thread), runners, store_thread);
  Acceptor door(context, std::move(acceptor), tls ? &*tls : nullptr, node, threads);
  std::unique_ptr<http::Site> site = std::move(bound_site);  // So that it ends before the node.

  reload_at_each(hangups, tls, config);
  stops.async_wait([&](std::error_code, int) {
    spdlog::info("shutting down");
    door.close();
    node.stop([&context] { context.stop(); });
  });
  store_thread.start("store");
  if (stores.reader) reader_thread.start("reader");
  for (EventThread& thread : threads) thread.start("ticks");
  if (site) site->open(node);
  if (tls) spdlog::info("taking only TLS, with a certificate {}", tls->validity());
  spdlog::info("listening on {}", to_string(address_of(bound)));
  context.run();

  site.reset();
  for (EventThread& thread : threads) thread.stop();
  reader_thread.stop();
  store_thread.stop();
}

}  // namespace snakepit::server
