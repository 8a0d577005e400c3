#include "client/ui/server_link.hpp"

#include <fmt/format.h>

#include <charconv>

#include "common/base/crypto.hpp"
#include "common/base/text.hpp"
#include "common/base/url.hpp"

namespace snakepit::client {
namespace {

constexpr std::size_t kGuestSecretBytes = 32;
constexpr Rate kRequestRate{1, Millis(14), 120};

// The key of a setting for one server, such as "tls pit.example:7777".
std::string server_key(std::string_view setting, const Address& address) {
  return std::string(setting) + " " + ascii_lower(to_string(address));
}

// Its value in the profile is "on", "off", or the file of a certificate authority.
std::string tls_key(const Address& address) { return server_key("tls", address); }

ServerUrl last_server(const AppOptions& options) {
  const std::string text = options.setting("server");
  try {
    if (text.empty()) return {};
    ServerUrl url = parse_server_url(text);
    // Kept for stored profiles: version 0.1 saved a link under a key of its own, and HOST:PORT as "server".
    const std::string link = url.web_path ? "" : options.setting(server_key("link", url.address));
    if (!link.empty()) url = parse_server_url(link);
    return url;
  } catch (const std::invalid_argument& error) {
    throw std::runtime_error(std::string("server in profile.toml: ") + error.what());
  }
}

// Kept for stored profiles: version 0.1 saved this key for a server that may hold a name under a derived
// secret.
bool may_hold_derived_secret(const AppOptions& options, const Address& address) {
  const std::string saved = ascii_lower(options.setting(server_key("secret", address)));
  return saved == "separate" || saved == "shared";
}

}  // namespace

std::string made_up_name() { return "guest-" + to_hex(random_bytes(3)); }

ServerLink::~ServerLink() { leave_and_close(); }

void ServerLink::configure(const Launch& launch) {
  secret_ = options_.secret();
  guest_ = secret_.empty();
  if (guest_) secret_ = random_bytes(kGuestSecretBytes);
  const ServerUrl url = launch.server ? *launch.server : last_server(options_);
  // --tls replaces a saved private authority with the system's.
  set_server(url, launch.access.tls ? launch.access : with_saved_tls(url.address, launch.access));
}

void ServerLink::enter_address(std::string_view text, std::optional<bool> tls) {
  const ServerUrl url = parse_server_url(text);
  // One server's password and authority must not be used for another.
  Access access = url.address == server_.address ? access_ : Access{};
  access.tls = tls;
  set_server(url, with_saved_tls(url.address, access));
  if (local_ && local_->address != url.address) {
    leave_and_close();
    local_.reset();
  }
  linked_room_.reset();
  if (url.leads_to_a_room()) add_room_of(url, linked_room_.emplace());
  typed_.address = true;
}

void ServerLink::start_local_server(bool hosting) {
  // The old one must let go of the store first.
  leave_and_close();
  local_.reset();
  local_ = options_.start_server({.hosting = hosting, .stores = !guest_});
  server_ = {.address = local_->address};
  access_ = {};
  tries_derived_secret_ = false;
  linked_room_.reset();
  typed_.address = true;
}

void ServerLink::enter_password(std::string password) {
  access_.password = server_.password = std::move(password);
  typed_.password = true;
}

void ServerLink::choose_name(std::string name) {
  name_ = std::move(name);
  name_is_chosen_ = true;
}

void ServerLink::become(const pb::Identity& player) {
  const CheckedName checked = check_name(player.name(), kPlayerNameLimit);
  if (checked.problem.empty()) name_ = checked.name;
  name_is_chosen_ = false;
  code_.clear();
  pb::Identity& kept = players_[player_key()] = player;
  kept.set_name(name_);
}

// Your own server keeps one store, whatever its port.
std::string ServerLink::player_key() const {
  return local_ ? "player local" : server_key("player", server_.address);
}

// Its value in the profile is "ID NAME". The id is 0 if there is none.
pb::Identity ServerLink::known_player() const {
  if (const auto found = players_.find(player_key()); found != players_.end()) return found->second;
  const std::string saved = guest_ ? "" : options_.setting(player_key());
  const std::string_view text = trim_spaces(saved);
  std::uint64_t id = 0;
  const char* const after_id = std::from_chars(text.data(), text.data() + text.size(), id).ptr;
  const CheckedName checked =
      check_name(text.substr(static_cast<std::size_t>(after_id - text.data())), kPlayerNameLimit);
  pb::Identity player;
  if (!checked.problem.empty()) return player;
  player.set_player(id);
  player.set_name(checked.name);
  return player;
}

Identity ServerLink::next_identity() {
  Identity identity{.secret = secret_, .password = server_.password};
  if (!code_.empty()) {
    identity.name = made_up_name();
    identity.made_up = true;
    return identity;
  }
  const pb::Identity known = known_player();
  if (known.player() != 0 && (!name_is_chosen_ || name_key(name_) == name_key(known.name()))) {
    name_ = known.name();
    identity.player = known.player();
  }
  identity.name = name_;
  identity.made_up = guest_;  // Nobody can use a guest's name after this run, so it may lapse.
  identity.tries_derived_secret = tries_derived_secret_;
  return identity;
}

void ServerLink::connect() {
  second_.reset();
  connection_.reset();
  session_ =
      std::make_unique<Session>(next_identity(), SessionOptions{.now = options_.now, .heartbeats = true});
  session_->on_message = [this](const pb::ServerMessage& message, const Arrival& arrival) {
    if (message.has_welcome() && ++welcomes_ == 1) typed_ = {};
    if ((message.has_welcome() || message.has_identity()) && code_.empty()) {
      pb::Identity signed_in;
      signed_in.set_player(session_->identity().player);
      signed_in.set_name(session_->identity().name);
      become(signed_in);
    }
    on_message(message, arrival);
  };
  welcomes_ = 0;
  pending_join_.reset();
  connection_ = options_.dial(server_, *session_);
}

ServerLink::Typed ServerLink::disconnect() {
  second_.reset();
  connection_.reset();
  session_.reset();
  code_.clear();
  return {typed_.address, std::exchange(typed_.password, false)};
}

void ServerLink::remember() {
  if (!name_.empty()) options_.save_setting("name", name_);
  if (const pb::Identity player = known_player(); player.player() != 0)
    options_.save_setting(player_key(), fmt::format("{} {}", player.player(), player.name()));
  if (local_) return;
  const std::string key = tls_key(server_.address);
  if (server_.trust) {
    options_.save_setting(
        key, access_.ca_file.empty() ? "on" : std::filesystem::absolute(access_.ca_file).string());
  } else if (!options_.setting(key).empty()) {
    options_.save_setting(key, "off");
  }
  const std::string link_key = server_key("link", server_.address);
  if (!options_.setting(link_key).empty()) options_.save_setting(link_key, "");  // See last_server().
  options_.save_setting("server", to_string(server_));
}

bool ServerLink::allow(int cost) { return limiter_.take(kRequestRate, options_.now(), cost); }

bool ServerLink::send(const pb::ClientMessage& request, int cost) {
  if (!online() || !allow(cost)) return false;
  session_->send(request);
  return true;
}

bool ServerLink::set_paused(bool paused) {
  pb::ClientMessage request;
  request.mutable_pause()->set_paused(paused);
  return send(request);
}

bool ServerLink::join(const pb::Join& request) {
  if (pending_join_ || !allow(kHeavy + 1)) return false;
  pending_join_ = request;
  session_->join(request);
  return true;
}

void ServerLink::leave() {
  second_.reset();
  session_->leave();
  pending_join_.reset();
}

std::vector<Session*> ServerLink::players() const {
  std::vector<Session*> sessions{session_.get()};
  if (second_ && second_->session().seat()) sessions.push_back(&second_->session());
  return sessions;
}

std::string ServerLink::invite_link() const { return link_to(room_path(session_->room_request())); }

std::string ServerLink::link_to(const std::string& path) const {
  return page_link(server_, local_ && !local_->link.empty() ? local_->link : welcome().link(), path);
}

bool ServerLink::invite_is_local() const {
  const std::optional<Url> link = parse_url(invite_link());
  return link && (link->host == "localhost" || link->host == "::1" || link->host == "0.0.0.0" ||
                  link->host.starts_with("127."));
}

void ServerLink::leave_and_close() {
  if (session_) leave();
  connection_.reset();
  session_.reset();
}

void ServerLink::set_server(const ServerUrl& url, Access access) {
  server_ = options_.destination_of(url, access);
  challenge_ = url.ghost;
  tries_derived_secret_ = may_hold_derived_secret(options_, url.address);
  access_ = std::move(access);
}

// Fills in what `access` leaves open from the last visit to that address.
Access ServerLink::with_saved_tls(const Address& address, Access access) const {
  const std::string saved = options_.setting(tls_key(address));
  if (saved.empty() || ascii_lower(saved) == "off") return access;
  if (!access.tls) access.tls = true;
  if (access.ca_file.empty() && ascii_lower(saved) != "on") access.ca_file = saved;
  return access;
}

}  // namespace snakepit::client
