#include "server/config/table.hpp"

#include <fstream>
#include <sstream>

#include "common/base/spelling.hpp"
#include "common/base/text.hpp"
#include "common/base/url.hpp"
#include "server/store/postgres/postgres_store.hpp"

namespace snakepit::server {
namespace {

constexpr int kMostOfAnything = 1'000'000;
constexpr std::size_t kMaxPublicUrlBytes = 256;
constexpr std::size_t kMaxUrlBytes = 4096;
constexpr NameLimit kNodeIdLimit{128, 128};

// With no `usual_port`, the text must name one.
Address address_in(const std::string& text, std::optional<std::uint16_t> usual_port) {
  const bool bare_port = text.find_first_not_of("0123456789") == std::string::npos;
  try {
    Address address = parse_address(bare_port ? ":" + text : text);
    if (address.host != text && !text.ends_with(']')) return address;
    if (usual_port) return {address.host, *usual_port};
  } catch (const std::invalid_argument&) {
    // Said below, in words that fit a setting.
  }
  throw std::invalid_argument(
      "must be HOST:PORT with a port up to 65535, such as 127.0.0.1:7777 or [::1]:7777, not " +
      in_quotes(text) + ".");
}

Setting listen_setting(Address& target, std::string help) {
  const auto put = [&target](const std::string& text) { target = address_in(text, Address{}.port); };
  return {"listen", Setting::Kind::Endpoint, "HOST:PORT", std::move(help), to_string(target), put};
}

Setting http_setting(std::optional<Address>& target, std::string help) {
  const auto put = [&target](const std::string& text) {
    target = text.empty() ? std::nullopt : std::optional(address_in(text, std::nullopt));
  };
  return {"http", Setting::Kind::Endpoint, "HOST:PORT", std::move(help), "", put};
}

Setting advertise_setting(std::optional<Address>& target, std::string help) {
  const auto put = [&target](const std::string& text) {
    target = text.empty() ? std::nullopt : std::optional(address_in(text, 0));
    if (target && (target->host == "0.0.0.0" || target->host == "::"))
      throw std::invalid_argument("must be an address that players can dial, not " + in_quotes(text) + ".");
  };
  return {"advertise", Setting::Kind::Endpoint, "HOST[:PORT]", std::move(help), "", put};
}

Setting public_url_setting(std::string& target, std::string help) {
  const auto put = [&target](const std::string& text) {
    target.clear();
    if (text.empty()) return;
    const std::optional<Url> url = text.size() <= kMaxPublicUrlBytes ? parse_url(text) : std::nullopt;
    if (!url || (url->scheme != "http" && url->scheme != "https") || !url->user.empty() ||
        !url->query.empty() || !url->fragment.empty())
      throw std::invalid_argument("must be the page's address, such as https://example.org/snake/, not " +
                                  in_quotes(text) + ".");
    target = url->scheme + "://" + url->authority() + url->path + (url->path.ends_with('/') ? "" : "/");
  };
  return {"public-url", Setting::Kind::Word, "URL", std::move(help), "", put};
}

Setting public_name_setting(std::vector<std::string>& target, std::string help) {
  const auto put = [&target](std::string text) {
    target.clear();
    std::replace(text.begin(), text.end(), ',', ' ');
    std::istringstream words(text);
    for (std::string word; words >> word;) {
      const bool bare_ipv6 = std::count(word.begin(), word.end(), ':') > 1 && !word.starts_with('[');
      const std::optional<Url> url = parse_url("http://" + (bare_ipv6 ? "[" + word + "]" : word));
      if (!url || !url->path.empty())
        throw std::invalid_argument(
            "must list host names or addresses, such as example.org,192.168.1.20, not " + in_quotes(word) +
            ".");
      target.push_back(url->host);
    }
  };
  return {"public-name", Setting::Kind::Word, "HOSTS", std::move(help), "", put};
}

Setting trusted_proxy_setting(std::vector<IpNetwork>& target, std::string help) {
  const auto put = [&target](std::string text) {
    target.clear();
    std::replace(text.begin(), text.end(), ',', ' ');
    std::istringstream words(text);
    for (std::string word; words >> word;) {
      const std::optional<IpNetwork> network = parse_network(word);
      if (!network)
        throw std::invalid_argument("must list addresses or networks, such as 127.0.0.1,10.0.0.0/8, not " +
                                    in_quotes(word) + ".");
      target.push_back(*network);
    }
  };
  return {"trusted-proxy", Setting::Kind::List, "NETWORKS", std::move(help), "", put};
}

Setting node_id_setting(std::string& target, std::string help) {
  const auto put = [&target](const std::string& text) {
    const CheckedName checked = check_name(text, kNodeIdLimit);
    if (!checked.problem.empty()) throw std::invalid_argument(checked.problem);
    target = checked.name;
  };
  return {"node-id", Setting::Kind::Word, "NAME", std::move(help), "", put};
}

Setting data_setting(std::filesystem::path& target, std::string help) {
  Setting setting = path_setting("data", target, "DIR", std::move(help));
  setting.put = [put = setting.put](const std::string& text) {
    if (text.empty()) throw std::invalid_argument("is empty. Name a folder, or give --no-store.");
    put(text);
  };
  return setting;
}

Setting store_setting(std::string& target, std::string help) {
  Setting setting = secret_setting("store", target, "URL", kMaxUrlBytes, std::move(help));
  setting.put = [put = setting.put](const std::string& text) {
    put(text);
    if (!text.starts_with("postgresql://") && !text.starts_with("postgres://"))
      throw std::invalid_argument("must start with postgresql://. A folder goes in the data setting.");
    if (const std::string problem = postgres_url_problem(text); !problem.empty())
      throw std::invalid_argument(problem + ".");
  };
  return setting;
}

Setting word_list_setting(WordList& target, std::string help) {
  const auto put = [&target](const std::string& file) {
    constexpr std::size_t kMaxBytes = 1 << 20;
    target = {};
    if (file.empty()) return;
    std::ifstream in(file, std::ios::binary);
    std::string text(kMaxBytes + 1, '\0');
    in.read(text.data(), std::ssize(text));
    if (!in.is_open() || in.bad())
      throw std::invalid_argument("names " + in_quotes(file) + ", which cannot be read.");
    text.resize(static_cast<std::size_t>(in.gcount()));
    if (text.size() > kMaxBytes) throw std::invalid_argument("names a file of over 1 MiB.");
    target = WordList(text);
    if (target.size() == 0) throw std::invalid_argument("names a file with no words.");
  };
  return {"word-list", Setting::Kind::Path, "FILE", std::move(help), "", put};
}

Setting limit_setting(std::string name, int& target, std::string help) {
  return number_setting(std::move(name), target, 1, kMostOfAnything, std::move(help));
}

}  // namespace

Settings settings_of(Config& config) {
  Policy& policy = config.policy;
  Limits& limits = policy.limits;
  const std::vector<std::pair<std::string, Settings>> groups{
      {"Serving",
       {listen_setting(config.listen, "Where to serve; port 0 picks a free one"),
        number_setting("threads", config.threads, 1, 256, "Tick threads"),
        number_setting("league-jobs", config.league_jobs, 0, 256,
                       "Worker processes for players' scripts; 0 runs none"),
        number_setting(
            "house-bots",
            [&config](std::int64_t bots) {
              config.defaults.bots = static_cast<int>(bots);
              config.defaults.auto_bots = false;
            },
            0, kMaxSeats,
            "In each room that does not choose a number. Unset, only people's quick matches get any"),
        switch_setting(
            "no-chat", [&config](bool on) { config.defaults.chat = !on; },
            "Allow no chat or emotes in any room"),
        path_setting("maps", config.maps, "DIR", "A folder of map files to offer; SIGHUP reloads it")}},
      {"Web",
       {switch_setting(
            "no-web", [&config](bool on) { config.no_web = on; }, "Serve no page and no WebSocket"),
        public_url_setting(config.public_url, "The link that players open, if not the address they dial"),
        public_name_setting(config.public_names,
                            "Other hosts that players may dial, beside that of --public-url"),
        trusted_proxy_setting(config.trusted_proxies,
                              "Believe X-Forwarded-For and PROXY headers from these")}},
      {"Who gets in",
       {path_setting("tls-cert", config.tls_cert, "FILE", "Serve TLS with this PEM chain; SIGHUP reloads it"),
        path_setting("tls-key", config.tls_key, "FILE", "The certificate's private key"),
        secret_setting("password", policy.password, "TEXT", kMaxPasswordBytes, "Every client must give it"),
        word_list_setting(policy.refused_words, "Words that new names may not contain, one a line"),
        secret_setting("load-token", policy.load_token, "TEXT", kMaxPasswordBytes,
                       "Lets a load test past the limits for each address")}},
      {"Limits",
       {limit_setting("max-connections", limits.connections, "In all"),
        limit_setting("max-rooms", limits.rooms, "Not counting suspended ones"),
        limit_setting("room-memory-mb", limits.room_memory_mb,
                      "MiB for rooms in use, and again for suspended ones"),
        limit_setting("requests-per-second", limits.requests_per_second, "For each connection"),
        limit_setting("max-connections-per-address", limits.connections_per_address,
                      "For each address but loopback"),
        limit_setting("new-names-per-hour", limits.new_names_per_hour, "For each address but loopback"),
        limit_setting("new-rooms-per-minute", limits.new_rooms_per_minute, "For each address but loopback"),
        limit_setting("room-work-per-address", limits.room_work_per_address,
                      "Ticks and house bots' moves a second, in the rooms that it opened"),
        limit_setting("download-mb-per-minute", limits.download_mb_per_minute,
                      "MiB of replays and page files for each address but loopback")}},
      {"Store",
       {data_setting(config.data, "The store's folder"),
        store_setting(config.store, "A postgresql:// database, in place of the folder"),
        switch_setting(
            "no-store", [&config](bool on) { config.no_store = on; },
            "Keep no games, names, scores or replays"),
        enum_setting("durability", config.durability, {"process", "power"},
                     "What a tick that was shown survives"),
        number_setting("replay-days", config.replay_days, 0, 36'500, "How long replays are kept"),
        number_setting("replay-mb", config.replay_mb, 0, 1 << 24, "How many MiB of replays are kept")}},
      {"Cluster (with --store)",
       {node_id_setting(config.node_id, "Unique in the cluster; by default, host name and port"),
        advertise_setting(config.advertise, "Where players reach this node; by default, as bound")}},
      {"Monitoring and administration",
       {http_setting(config.http, "Serve health, metrics, JSON and /admin; a bare port is on loopback"),
        secret_setting("admin-token", config.admin_token, "TEXT", kMaxPasswordBytes,
                       "Signs in to /admin and its routes"),
        enum_setting("log-level", config.log_level, {"trace", "debug", "info", "warn", "error", "off"},
                     "One of"),
        enum_setting("log-format", config.log_format, {"text", "json"}, "One of")}},
  };
  Settings settings;
  for (const auto& [group, rows] : groups) {
    for (const Setting& row : rows) settings.emplace_back(row).group = group;
  }
  return with_secret_files(settings);
}

bool needed_for(Purpose purpose, const Setting& setting) {
  if (purpose == Purpose::HttpOnly) return setting.slot() == "http";
  return purpose == Purpose::Serving || setting.slot() == "data" || setting.slot() == "store";
}

}  // namespace snakepit::server
