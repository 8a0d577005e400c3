#include "server/session/accounts.hpp"

#include <fmt/format.h>

#include "common/base/crypto.hpp"
#include "common/base/look_alikes.hpp"
#include "common/base/short_code.hpp"
#include "common/base/text.hpp"

namespace snakepit::server {
namespace {

std::string key_credential(const std::string& public_key) { return "ed25519:" + public_key; }
std::string device_credential(const std::string& token) { return "device:" + digest(token); }

const Credential* find_credential(const StoredPlayer& player, const std::string& value) {
  const auto found = std::find_if(player.credentials.begin(), player.credentials.end(),
                                  [&](const Credential& held) { return held.value == value; });
  return found == player.credentials.end() ? nullptr : &*found;
}

// For stored data: the first release kept a name as the digest of its secret, which the Proof's MAC shows.
const Credential* proved_digest(const StoredPlayer& player, const SignIn& request) {
  constexpr std::size_t kDigestBytes = 32;
  const auto found =
      std::find_if(player.credentials.begin(), player.credentials.end(), [&](const Credential& held) {
        return held.value.size() == kDigestBytes &&
               same_secret(request.secret_mac, hmac(held.value, request.transcript));
      });
  return found == player.credentials.end() ? nullptr : &*found;
}

// Adds the request's key and device to the player. Most sign-ins write nothing.
NamedPlayer admit(PlayerTable& players, const StoredPlayer& player, const SignIn& request) {
  const auto use = [&](const std::string& value) {
    const Credential* held = find_credential(player, value);
    if (held == nullptr || held->unused_for >= std::chrono::days(1)) players.use_credential(player.id, value);
  };
  use(key_credential(request.public_key));
  if (!request.device.empty()) {
    const std::string device = device_credential(request.device);
    const PlayerId previous = find_credential(player, device) == nullptr ? players.holder_of(device) : 0;
    if (previous != 0) players.remove_credential(previous, device);
    use(device);
  }
  return {player.id, player.name};
}

// The player that the request names by id or, if its browser has forgotten everything else, by device.
std::optional<StoredPlayer> remembered_player(PlayerTable& players, const SignIn& request) {
  if (request.wanted.id != 0) {
    std::optional<StoredPlayer> player = players.with_id(request.wanted.id);
    return player && find_credential(*player, key_credential(request.public_key)) != nullptr ? player
                                                                                             : std::nullopt;
  }
  const PlayerId holder =
      request.made_up && !request.device.empty() ? players.holder_of(device_credential(request.device)) : 0;
  return holder != 0 ? players.with_id(holder) : std::nullopt;
}

std::optional<StoredPlayer> owner_of_look_alike(PlayerTable& players, const std::string& name) {
  for (const std::string& twin : look_alikes(name)) {
    if (std::optional<StoredPlayer> owner = players.named(twin)) return owner;
  }
  return std::nullopt;
}

Error wrong_code() {
  return {pb::ERROR_CODE_WRONG_CODE, "That code is wrong, used or too old. Check it, or ask for a new one."};
}

}  // namespace

template <typename Value, typename Body>
void Accounts::transact(Flush flush, Body body, Done<Value> done) {
  queue_.lookup(
      [this, flush, body = std::move(body)] {
        Outcome<Value> outcome;
        store_.with_players([&](PlayerTable& players) { outcome = body(players); }, flush);
        return outcome;
      },
      [this, done = std::move(done)](const std::optional<Outcome<Value>>& outcome) {
        if (!outcome) admission_.rejections().add(RejectReason::StoreAway);
        done(outcome ? *outcome : store_unreachable());
      });
}

void Accounts::sign_in(SignIn request, Done<NamedPlayer> done) {
  const auto body = [this, request = std::move(request)](PlayerTable& players) -> Outcome<NamedPlayer> {
    if (const std::optional<StoredPlayer> player = remembered_player(players, request))
      return admit(players, *player, request);
    return sign_in_by_name(players, request);
  };
  transact(Flush::WithNextCommit, body, std::move(done));
}

Accounts::Outcome<NamedPlayer> Accounts::sign_in_by_name(PlayerTable& players, const SignIn& request) {
  const std::string& name = request.wanted.name;
  std::optional<StoredPlayer> owner = players.named(name);
  if (!owner) {
    if (std::optional<Error> error = check_new_name(players, {0, name})) return *error;
    if (std::optional<Error> error = admission_.spend(request.client, Quota::NewNames, clock_.now()))
      return *error;
    // The id follows from the key and the name, so a player whose name lapsed is still known to their rooms.
    for (std::string seed = request.public_key + name; !owner; seed += '+') {
      const StoredPlayer created{{player_id_from(seed), name}};
      if (players.add(created, request.made_up)) return admit(players, created, request);
      owner = players.named(name);
    }
  }
  if (const Credential* old = proved_digest(*owner, request)) {
    players.remove_credential(owner->id, old->value);
  } else if (find_credential(*owner, key_credential(request.public_key)) == nullptr) {
    return name_taken(name);
  }
  return admit(players, *owner, request);
}

void Accounts::rename(PlayerId player, const std::string& name, Done<NamedPlayer> done) {
  const CheckedName checked = check_name(name, kPlayerNameLimit);
  if (!checked.problem.empty()) return done(Error{pb::ERROR_CODE_BAD_NAME, "The name " + checked.problem});
  const auto body =
      [this, wanted = NamedPlayer{player, checked.name}](PlayerTable& players) -> Outcome<NamedPlayer> {
    // A ban is on a name, so its player must keep that name.
    const std::optional<StoredPlayer> before = players.with_id(wanted.id);
    if (!before || admission_.bans().has_player(before->name))
      return Error{pb::ERROR_CODE_NOT_ALLOWED, kBannedMessage};
    if (admission_.bans().has_player(wanted.name)) return name_taken(wanted.name);
    if (std::optional<Error> error = check_new_name(players, wanted)) return *error;
    if (!players.rename(wanted)) return name_taken(wanted.name);
    return wanted;
  };
  transact(Flush::Now, body, announcing(std::move(done)));
}

void Accounts::new_code(PlayerId player, Seconds lifetime, Done<pb::Code> done) {
  const auto body = [player, lifetime](PlayerTable& players) {
    pb::Code code;
    code.set_text(short_code(random_bytes(sizeof(std::uint64_t))));
    code.set_seconds(static_cast<std::uint32_t>(lifetime.count()));
    players.set_code(player, digest(code.text()), lifetime);
    return code;
  };
  transact(Flush::Now, body, std::move(done));
}

void Accounts::redeem(const std::string& code, std::string public_key, PlayerId asker, ClientAddress client,
                      Done<NamedPlayer> done) {
  const std::optional<std::string> text = parse_short_code(code);
  if (!text)
    return done(Error{pb::ERROR_CODE_WRONG_CODE,
                      "That is not a code. A code has 8 letters and digits, such as K7MQ-4XPA."});
  if (std::optional<Error> error = admission_.charge_code_try(client, asker, clock_.now()))
    return done(*error);
  const auto body = [this, text, public_key = std::move(public_key), asker,
                     client = std::move(client)](PlayerTable& players) -> Outcome<NamedPlayer> {
    const std::optional<StoredPlayer> player = players.with_id(players.take_code(digest(*text)));
    if (!player) return wrong_code();
    admission_.refund_code_try(client, asker, clock_.now());
    return admit(players, *player, {.public_key = public_key});
  };
  transact(Flush::Now, body, std::move(done));
}

void Accounts::report(pb::Report report, PlayerId reporter, Done<pb::Notice> done) {
  const auto body = [report = std::move(report), reporter](PlayerTable& players) -> Outcome<pb::Notice> {
    const std::optional<StoredPlayer> player =
        report.player() != 0 ? players.with_id(report.player()) : players.named(report.name());
    if (!player) return Error{pb::ERROR_CODE_NOT_ALLOWED, "There is no such player to report."};
    if (!players.add_report(player->id, reporter, report.line()))
      return Error{pb::ERROR_CODE_NOT_ALLOWED, "The server's operator has yet to read your earlier reports."};
    pb::Notice notice;
    notice.set_text("Thank you. The server's operator will see your report.");
    return notice;
  };
  transact(Flush::WithNextCommit, body, std::move(done));
}

void Accounts::find(std::string name, Done<NamedPlayer> done) {
  const auto body = [name = std::move(name)](PlayerTable& players) {
    std::optional<StoredPlayer> owner = players.named(name);
    if (!owner) owner = owner_of_look_alike(players, name);
    return owner ? NamedPlayer{owner->id, owner->name} : NamedPlayer{};
  };
  transact(Flush::WithNextCommit, body, std::move(done));
}

void Accounts::release(std::string name, Done<NamedPlayer> done) {
  const auto body = [name = std::move(name)](PlayerTable& players) {
    constexpr PlayerId kNumbers = 100'000'000;
    const std::optional<StoredPlayer> owner = players.named(name);
    if (!owner) return NamedPlayer{};
    for (PlayerId number = owner->id % kNumbers;; ++number) {
      NamedPlayer numbered{owner->id, fmt::format("Player {}", number)};
      if (name_key(numbered.name) != name_key(name) && players.rename(numbered)) return numbered;
    }
  };
  transact(Flush::Now, body, announcing(std::move(done)));
}

Accounts::Done<NamedPlayer> Accounts::announcing(Done<NamedPlayer> done) {
  return [this, done = std::move(done)](const Outcome<NamedPlayer>& outcome) {
    done(outcome);
    if (const auto* player = std::get_if<NamedPlayer>(&outcome); player != nullptr && player->id != 0)
      on_renamed(*player);
  };
}

// Names that earlier releases gave out may break these rules, and still sign in.
std::optional<Error> Accounts::check_new_name(PlayerTable& players, const NamedPlayer& wanted) {
  if (std::optional<Error> error = admission_.check_words(wanted.name, pb::ERROR_CODE_BAD_NAME)) return error;
  if (mixes_scripts(wanted.name))
    return admission_.rejections().reject(RejectReason::Name, pb::ERROR_CODE_BAD_NAME, kMixedScriptsMessage);
  if (const std::optional<StoredPlayer> twin = owner_of_look_alike(players, wanted.name);
      twin && twin->id != wanted.id)
    return name_taken(wanted.name);
  return std::nullopt;
}

Error Accounts::name_taken(const std::string& name) {
  return admission_.rejections().reject(
      RejectReason::Name, pb::ERROR_CODE_NAME_TAKEN,
      fmt::format("The name {} is taken: it belongs to someone else on this server. Choose another.", name));
}

}  // namespace snakepit::server
