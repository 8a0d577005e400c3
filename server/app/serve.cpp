#include "server/app/serve.hpp"

#include <spdlog/spdlog.h>
#include <sys/resource.h>

#include <iostream>

#include "common/base/crypto.hpp"
#include "common/base/lan_address.hpp"
#include "common/base/text.hpp"
#include "common/base/url.hpp"
#include "server/app/certificate.hpp"
#include "server/app/invitation.hpp"
#include "server/app/server.hpp"
#include "server/config/map_files.hpp"
#include "server/http/admin_routes.hpp"
#include "server/http/json.hpp"
#include "server/http/link_socket.hpp"
#include "server/http/web_routes.hpp"
#include "server/net/http_listener.hpp"
#include "server/store/postgres/postgres_store.hpp"

#include <asio/ip/host_name.hpp>
#include <asio/signal_set.hpp>

namespace snakepit::server {
namespace {

// Kubernetes replaces a mounted certificate without sending a signal.
constexpr Duration kCertificateCheckPeriod = std::chrono::hours(1);

// None, the one in a folder, or a cluster's connections.
struct Stores {
  std::unique_ptr<Store> local;
  std::unique_ptr<LocalReader> local_reader;
  std::unique_ptr<ClusterStore> cluster_writer;
  std::unique_ptr<ClusterStore> cluster_reader;
  std::unique_ptr<Tables> for_leagues;
  std::unique_ptr<Tables> for_admin;
};

Stores open_stores(const Config& config) {
  Stores stores;
  if (!config.store.empty()) {
    const std::optional<std::string> outage = why_postgres_is_down(config.store);
    const PostgresOptions options{
        .url = config.store, .retention = config.retention(), .connect_later = outage.has_value()};
    stores.cluster_writer = open_postgres_store(options);
    stores.cluster_reader = open_postgres_store(options);
    stores.for_leagues = open_postgres_store(options);
    stores.for_admin = open_postgres_store(options);
    spdlog::info("the store is in {}", printable(without_secrets(config.store)));
    if (outage)
      spdlog::warn("this node waits for the database, and is not ready until it can connect: {}",
                   printable(*outage));
  } else if (!config.no_store) {
    stores.local = open_sqlite_store({config.data, config.durability, config.retention()});
    stores.local_reader = open_sqlite_reader({config.data});
    stores.for_leagues = open_sqlite_reader({config.data});
    stores.for_admin = open_sqlite_reader({config.data});
    spdlog::info("the store is in {}", config.data.string());
  }
  return stores;
}

NodeName name_in_cluster(const Config& config, const Address& bound) {
  const Address by_name{asio::ip::host_name(), bound.port};
  const bool any_address = bound.host == "0.0.0.0" || bound.host == "::";
  Address address = config.advertise.value_or(any_address ? by_name : bound);
  if (address.port == 0) address.port = bound.port;
  return {config.node_id.empty() ? to_string(by_name) : config.node_id, to_string(address)};
}

// Only a server that has been told a name knows them all: any other may be behind a proxy or in a container.
std::vector<std::string> public_names(const Config& config, const Address& bound,
                                      const std::optional<ClusterNode>& node) {
  std::vector<std::string> names = config.public_names;
  if (const std::optional<Url> url = parse_url(config.public_url)) names.insert(names.begin(), url->host);
  if (names.empty()) return names;
  names.insert(names.end(), {bound.host, lan_address(), asio::ip::host_name()});
  if (node) names.push_back(parse_address(node->name.address).host);
  std::transform(names.begin(), names.end(), names.begin(), ascii_lower);
  return names;
}

ServerOptions server_options(const Config& config, const Stores& stores, const Address& bound) {
  ServerOptions options{config.defaults, config.policy, secret_seed(), stores.local.get(),
                        stores.local_reader.get()};
  if (!config.no_web) {
    const std::string shareable = shareable_link(config, bound);
    options.link = config.public_url.empty() ? "/" : config.public_url;
    options.link_for_loopback = shareable.empty() ? "/" : shareable;
  }
  if (stores.cluster_writer) {
    options.writer = stores.cluster_writer.get();
    options.cluster = {name_in_cluster(config, bound), stores.cluster_writer.get(),
                       stores.cluster_reader.get()};
  }
  options.policy.public_names = public_names(config, bound, options.cluster);
  return options;
}

std::unique_ptr<Certificate> certificate_of(const Config& config) {
  return config.tls_cert.empty() ? nullptr : std::make_unique<Certificate>(config);
}

std::vector<std::string> warnings_of(const Config& config, const Certificate* certificate) {
  std::vector<std::string> warnings =
      certificate != nullptr ? certificate->warnings() : std::vector<std::string>();
  warnings.insert(warnings.begin(), config.warnings.begin(), config.warnings.end());
  return warnings;
}

void reload_map_folder(const Config& config, NamedMaps& maps) {
  std::vector<std::string> needed;
  needed.reserve(config.policy.standing_rooms.size());
  for (const StandingRoom& room : config.policy.standing_rooms) needed.push_back(room.settings.map());
  try {
    for (const std::string& line : reload_maps(maps, config.maps, needed))
      spdlog::warn("{}", printable(line));
    spdlog::info("reloaded the maps: there are {}", maps.size());
  } catch (const std::invalid_argument& error) {
    spdlog::error("the maps stay as they were: {}", printable(error.what()));
  }
}

void reload_on_signal(asio::signal_set& hangups, const Config& config, Certificate* certificate,
                      MapLibrary& library) {
  hangups.async_wait([&hangups, &config, certificate, &library](std::error_code, int) {
    if (certificate != nullptr) certificate->reload(false);
    if (!config.maps.empty()) {
      library.update_named_maps([&config](NamedMaps& maps) { reload_map_folder(config, maps); });
    } else if (certificate == nullptr) {
      spdlog::info("SIGHUP: there is no certificate or folder of maps, so nothing to reload");
    }
    reload_on_signal(hangups, config, certificate, library);
  });
}

void reload_periodically(Timer& timer, Certificate& certificate) {
  timer.set(Clock::now() + kCertificateCheckPeriod, [&] {
    certificate.reload(true);
    reload_periodically(timer, certificate);
  });
}

http::ServerStatus status_of(Server& server, std::string node_id, const Certificate* certificate,
                             const admin::Console& console) {
  return {server.metrics(),
          server.admission(),
          [&server] { return server.ready(Clock::now()); },
          std::move(node_id),
          [certificate] {
            return certificate != nullptr ? std::optional(certificate->credentials().expires_at())
                                          : std::nullopt;
          },
          [&console] { return console.store_usage(); }};
}

admin::Parts admin_parts(const Config& config, const Stores& stores, Server& server, Executor& thread,
                         Executor& writer_thread, const std::string& node_id, const Address& bound) {
  using Connection = LeagueStore::Connection;
  const bool clustered = stores.cluster_writer != nullptr;
  const Connection writer =
      clustered ? Connection{*stores.for_admin} : Connection{server.player_store(), &writer_thread};
  return {.thread = thread,
          .store = {stores.for_admin ? Connection{*stores.for_admin} : writer, writer},
          .store_kind = clustered      ? StoreKind::Cluster
                        : stores.local ? StoreKind::Local
                                       : StoreKind::None,
          .folder = config.data,
          .retention = config.retention(),
          .shards = server.shards(),
          .directory = server.directory(),
          .administration = server.administration(),
          .admission = server.admission(),
          .hidden_names = server.hidden_names(),
          .metrics = server.metrics(),
          .ready = [&server] { return server.ready(Clock::now()); },
          .node_id = node_id,
          .public_url = config.public_url,
          .game_port = bound.port,
          .game_uses_tls = !config.tls_cert.empty(),
          .serves_http = config.http.has_value()};
}

void prepare_process() {
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);
  // A closed log pipe, or a file at its size limit, is an error to handle and no reason to exit.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
}

}  // namespace

std::vector<std::string> check_config(const Config& config) {
  if (config.http) http::check_admin_token(config.admin_token);
  return warnings_of(config, certificate_of(config).get());
}

void serve(const Config& config) {
  prepare_process();
  EventLoop main_loop;
  std::deque<EventLoop> tick_loops(config.threads);
  EventLoop writer_loop;
  EventLoop reader_loop;
  EventLoop map_loop;
  EventLoop league_loop;
  EventLoop admin_loop;
  asio::signal_set stops(main_loop.context(), SIGTERM, SIGINT);
  asio::signal_set hangups(main_loop.context(), SIGHUP);

  // Whatever can fail comes before the store is touched.
  const std::unique_ptr<Certificate> certificate = certificate_of(config);
  for (const std::string& warning : warnings_of(config, certificate.get())) spdlog::warn("{}", warning);
  std::unique_ptr<Acceptor> acceptor = bind_game_port(main_loop, config.listen);
  const Address bound = acceptor->address();
  std::optional<http::HttpListener> admin_port;
  if (config.http) {
    http::check_admin_token(config.admin_token);
    admin_port.emplace(main_loop, *config.http, http::HttpOptions{.error_reply = http::error_reply});
  }

  const Stores stores = open_stores(config);
  const worker::Launch launch{.lowest_priority = true};
  std::unique_ptr<JobPool> workers = start_job_pool(config.league_jobs, launch);
  ServerOptions options = server_options(config, stores, bound);
  options.leagues = {&league_loop, workers.get(), stores.for_leagues.get(), launch};
  Executors executors{.writer = writer_loop, .reader = reader_loop, .map_builder = map_loop};
  for (EventLoop& loop : tick_loops) executors.ticks.push_back(&loop);
  Server server(options, executors);

  std::vector<GamePort::TickThread> tick_threads;
  tick_threads.reserve(tick_loops.size());
  for (EventLoop& loop : tick_loops)
    tick_threads.push_back({loop, server.shards()[tick_threads.size()].sessions()});
  const http::WebRoutes web_routes(server.relay_keys(), config.public_url,
                                   [&] { return certificate ? certificate->node_trust() : nullptr; });
  GamePort::Options port_options{certificate ? &certificate->credentials() : nullptr, config.trusted_proxies};
  if (!config.no_web) port_options.web = std::bind_front(&http::WebRoutes::handle, &web_routes);
  GamePort game_port(main_loop, std::move(acceptor), server.admission(), std::move(tick_threads),
                     std::move(port_options));

  // Even without --http, it finishes an erase and answers the other nodes.
  const std::string node_id = options.cluster ? options.cluster->name.id : "";
  admin::Console console(admin_parts(config, stores, server, admin_loop, writer_loop, node_id, bound));
  std::optional<http::AdminRoutes> admin_routes;
  std::optional<http::LinkSocket> link_socket;
  if (admin_port) {
    admin_routes.emplace(main_loop, status_of(server, node_id, certificate.get(), console), server.backend(),
                         server.leagues(), server.administration(), console, config.admin_token);
    try {
      link_socket.emplace(main_loop, Address{config.http->host, admin_port->address().port},
                          [&] { return admin_routes->new_link_code(); });
    } catch (const std::system_error& error) {
      spdlog::warn("admin-link will not work: {}", error.what());
    }
    admin_port->start([&](const http::Request& request, http::HttpConnection& connection) {
      admin_routes->handle(request, connection.responder());
    });
    spdlog::info("http on {}", to_string(admin_port->address()));
  }

  const std::unique_ptr<Timer> certificate_timer = main_loop.make_timer();
  if (certificate) reload_periodically(*certificate_timer, *certificate);
  reload_on_signal(hangups, config, certificate.get(), server.maps());
  stops.async_wait([&](std::error_code, int) {
    spdlog::info("shutting down");
    game_port.close();
    server.stop([&] { main_loop.stop(); });
  });

  writer_loop.start_thread("store");
  reader_loop.start_thread("reader");
  map_loop.start_thread("maps");
  league_loop.start_thread("leagues");
  for (EventLoop& loop : tick_loops) loop.start_thread("ticks");
  admin_loop.start_thread("admin");
  if (certificate)
    spdlog::info("taking only TLS, with a certificate {}", certificate->credentials().validity());
  // A collector of JSON logs reads standard output too.
  if (!config.no_web && config.log_format == LogFormat::Text && config.log_level <= LogLevel::Info)
    std::cout << invitation(config, bound) << std::flush;
  spdlog::info("listening on {}", to_string(bound));
  main_loop.run();

  admin_loop.stop();  // First, since it waits for the others.
  for (EventLoop& loop : tick_loops) loop.stop();
  league_loop.stop();
  workers.reset();
  map_loop.stop();
  reader_loop.stop();
  writer_loop.stop();
  for (const ShardMetrics& shard : server.metrics().shards) {
    if (shard.last_save_failed)
      throw std::runtime_error(
          "the last save failed, so play since the last commit is lost. The log says why.");
  }
}

}  // namespace snakepit::server
