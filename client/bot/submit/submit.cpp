#include "client/bot/submit/submit.hpp"

#include <fmt/format.h>

#include "client/bot/entries/script_file.hpp"
#include "client/bot/online/identity.hpp"
#include "client/cli/flag_hint.hpp"
#include "client/net/connection.hpp"
#include "client/net/loop.hpp"
#include "common/base/text.hpp"
#include "snakepit/v1/league.pb.h"

namespace snakepit::client::bot::submit {
namespace {

// The server's limit. A frame much over it would close the connection.
constexpr std::size_t kMaxSourceBytes = 64 * 1024;

Identity identity_for(const SubmitOptions& options) {
  const std::string secret = online::bot_secret();
  const std::string stem = std::filesystem::path(options.file).stem().string();
  Identity identity = online::bot_identity(
      options.name.empty() ? online::bot_name(stem, online::owner_suffix(secret)) : options.name, secret);
  identity.password = options.server.password;
  return identity;
}

// The same script again changes nothing, so it is sent on each new connection.
pb::Submitted send(Session& session, const Destination& server, const pb::LeagueRequest& request) {
  Loop loop;
  pb::LeagueReply reply;
  std::string failure;
  const auto finish = [&](const std::string& why) {
    if (failure.empty()) failure = why;
    loop.stop();
  };
  session.on_message = [&](const pb::ServerMessage& message, const Arrival&) {
    if (message.has_error() && !message.error().closing()) finish(printable(message.error().message()));
    if (message.has_league() && parse(message.league(), reply) && reply.has_submitted()) loop.stop();
  };
  session.on_link = [&] {
    if (session.link() == Link::Ended) return finish(with_flag_hint(session));
    pb::ClientMessage message;
    message.set_league(request.SerializeAsString());
    session.send(message);
  };
  const Connection connection(loop, server, session);
  loop.run();
  session.on_link = nullptr;
  if (!reply.has_submitted()) throw std::runtime_error(failure);
  return reply.submitted();
}

std::string located(const std::string& file, const pb::ScriptProblem& problem) {
  const std::string line = problem.line() == 0 ? "" : fmt::format(":{}", problem.line());
  return fmt::format("{}{}: {}", file, line, printable(problem.text()));
}

}  // namespace

void run(const SubmitOptions& options) {
  const script::ScriptFile file = entries::read_script(options.file);
  if (file.text.size() > kMaxSourceBytes)
    throw std::runtime_error(
        fmt::format("{} is over a league's limit of {} KiB.", file.name, kMaxSourceBytes / 1024));
  pb::LeagueRequest request;
  request.mutable_submit()->set_league(printable(options.league));
  request.mutable_submit()->set_source(file.text);
  Session session(identity_for(options), {.steady_pings = false});
  const pb::Submitted submitted = send(session, options.server, request);
  if (submitted.version() == 0) throw std::runtime_error(located(file.name, submitted.trial().error()));
  for (const pb::ScriptProblem& warning : submitted.trial().warnings())
    fmt::print(stderr, "Warning: {}\n", located(file.name, warning));
  fmt::print("Accepted as version {} of {}, in the league {}.\n", submitted.version(),
             printable(session.welcome().name()), printable(submitted.league()));
}

}  // namespace snakepit::client::bot::submit
