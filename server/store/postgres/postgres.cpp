#include "server/store/postgres/postgres.hpp"

#include <endian.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <libpq-fe.h>
#include <poll.h>

#include <algorithm>
#include <bit>
#include <cctype>
#include <cstdlib>
#include <random>
#include <sstream>
#include <utility>

#include "common/base/text.hpp"
#include "server/store/postgres/postgres_store.hpp"

namespace snakepit::server {
namespace {

constexpr Oid kBool = 16;
constexpr Oid kBytea = 17;
constexpr Oid kInt8 = 20;
constexpr Oid kInt4 = 23;
constexpr Oid kFloat8 = 701;
constexpr int kBinary = 1;
constexpr const char* kConnectSeconds = "3";  // For each host.

// A statement times out before its client does, so that it holds no lock after the client has gone. Plans are
// made once, perhaps while a table is still empty, so they must not depend on its size.
constexpr const char* kSessionSettings = R"sql(
  SET search_path = snakepit; SET synchronous_commit = on; SET default_transaction_isolation = 'read committed';
  SET statement_timeout = {0}; SET idle_in_transaction_session_timeout = {0}; SET lock_timeout = {1};
  SET tcp_keepalives_idle = 20; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 4;
  SET plan_cache_mode = force_generic_plan; SET enable_seqscan = off; SET jit = off)sql";

// libpq's messages have a line for each host that it tried, each followed by indented hints.
std::string one_line(std::string_view message) {
  std::string joined;
  std::istringstream lines{std::string(message)};
  for (std::string line; std::getline(lines, line);) {
    if (!line.empty() && line.front() != '	') joined += (joined.empty() ? "" : "; ") + printable(line);
  }
  return joined;
}

std::string with_dollars(std::string_view sql) {
  std::string out;
  int count = 0;
  for (std::size_t i = 0; i < sql.size(); ++i) {
    out += sql[i] == '?' ? '$' : sql[i];
    if (sql[i] == '?' && (i + 1 == sql.size() || std::isdigit(sql[i + 1]) == 0))
      out += std::to_string(++count);
  }
  return out;
}

// A statement's parameters, as libpq takes them.
class Bindings {
 public:
  explicit Bindings(std::span<const Parameter> parameters) {
    words_.reserve(parameters.size());
    for (const Parameter& parameter : parameters) std::visit([this](auto value) { add(value); }, parameter);
  }

  std::span<const Oid> types() const { return types_; }

  bool send(PGconn* connection, const std::string& statement) const {
    return PQsendQueryPrepared(connection, statement.c_str(), static_cast<int>(values_.size()),
                               values_.data(), lengths_.data(), formats_.data(), kBinary) == 1;
  }

 private:
  // Where the type is 0, the server infers it.
  void add(std::monostate) { add(0, nullptr, 0, kBinary); }
  void add(const ArrayText* array) { add(0, array->text.c_str(), 0, 0); }
  void add(std::int64_t number) { add_word(kInt8, static_cast<std::uint64_t>(number)); }
  void add(double real) { add_word(kFloat8, std::bit_cast<std::uint64_t>(real)); }
  void add(std::string_view bytes) { add(kBytea, bytes.empty() ? "" : bytes.data(), bytes.size(), kBinary); }
  void add(Blob blob) { add(blob.bytes); }

  void add_word(Oid type, std::uint64_t word) {
    add(type, reinterpret_cast<const char*>(&words_.emplace_back(htobe64(word))), sizeof word, kBinary);
  }

  void add(Oid type, const char* value, std::size_t length, int format) {
    types_.push_back(type);
    values_.push_back(value);
    lengths_.push_back(static_cast<int>(length));
    formats_.push_back(format);
  }

  std::vector<std::uint64_t> words_;
  std::vector<Oid> types_;
  std::vector<const char*> values_;
  std::vector<int> lengths_;
  std::vector<int> formats_;
};

std::uint64_t from_big_endian(std::string_view bytes) {
  std::uint64_t word = 0;
  for (const char byte : bytes) word = word << 8 | static_cast<unsigned char>(byte);
  return word;
}

Rows::Value value_at(const PGresult* answer, int row, int column) {
  if (PQgetisnull(answer, row, column) == 1) return {};
  const std::string_view bytes(PQgetvalue(answer, row, column), PQgetlength(answer, row, column));
  switch (PQftype(answer, column)) {
    case kBool:
    case kInt8: return static_cast<std::int64_t>(from_big_endian(bytes));
    case kInt4: return std::int64_t{static_cast<std::int32_t>(from_big_endian(bytes))};
    case kFloat8: return std::bit_cast<double>(from_big_endian(bytes));
    default: return std::string(bytes);
  }
}

void fill(Rows::Table& table, PGresult* answer) {
  table.columns = PQnfields(answer);
  table.changed = std::strtoll(PQcmdTuples(answer), nullptr, 10);
  for (int row = 0; row < PQntuples(answer); ++row) {
    for (int column = 0; column < table.columns; ++column)
      table.values.push_back(value_at(answer, row, column));
  }
  table.arrived = true;
}

// The codes are raised by the schema's functions.
void require_success(const PGresult* answer) {
  if (PQresultStatus(answer) != PGRES_FATAL_ERROR) return;
  const char* primary = PQresultErrorField(answer, PG_DIAG_MESSAGE_PRIMARY);
  const std::string message = one_line(primary != nullptr ? primary : PQresultErrorMessage(answer));
  const char* field = PQresultErrorField(answer, PG_DIAG_SQLSTATE);
  const std::string_view code = field != nullptr ? field : "";
  if (code == "SP001") throw LeaseLost(message);
  if (code == "SP002") throw AlreadyCommitted(message);
  throw StoreError(message);
}

std::int64_t random_identity() {
  std::random_device device;
  return std::uniform_int_distribution<std::int64_t>(1)(device);
}

void append_element(ArrayText& array, std::string_view element) {
  array.text.pop_back();
  if (array.text.size() > 1) array.text += ',';
  array.text.append(element) += '}';
}

}  // namespace

// libpq's own complaints can quote a password, so only the one about a parameter's name is passed on.
std::string postgres_url_problem(const std::string& url) {
  const std::size_t start = url.find("://");
  const std::size_t at = url.rfind('@');
  const bool one_at =
      start != std::string::npos && (at == std::string::npos || at == url.find_first_of("@/", start + 3));
  char* error = nullptr;
  PQconninfoOption* parsed = PQconninfoParse(url.c_str(), &error);
  const bool parses = parsed != nullptr;
  const std::string complaint = error != nullptr ? one_line(error) : "";
  PQconninfoFree(parsed);
  PQfreemem(error);
  if (parses && one_at) return "";
  constexpr std::string_view kUnknownParameter = "invalid URI query parameter: ";
  if (one_at && complaint.starts_with(kUnknownParameter) && url.find("password=") == std::string::npos) {
    return fmt::format("has the parameter {}, which libpq {} does not know",
                       complaint.substr(kUnknownParameter.size()), PQlibVersion() / 10000);
  }
  return "must be of the form postgresql://USER:PASSWORD@HOST:PORT/DATABASE, with %40 for any other @, "
         "and %2F and %25 for a / or % in the password";
}

std::optional<std::string> why_postgres_is_down(const std::string& url) {
  const std::array<const char*, 3> keys{"connect_timeout", "dbname", nullptr};
  const std::array<const char*, 3> values{kConnectSeconds, url.c_str(), nullptr};
  const PGPing answer = PQpingParams(keys.data(), values.data(), 1);
  if (answer != PQPING_NO_RESPONSE && answer != PQPING_REJECT) return std::nullopt;
  // A ping gives no cause, and reports a failed TLS handshake as no response.
  const std::unique_ptr<PGconn, void (*)(PGconn*)> attempt(PQconnectdbParams(keys.data(), values.data(), 1),
                                                           PQfinish);
  if (PQstatus(attempt.get()) == CONNECTION_OK) return std::nullopt;
  return one_line(PQerrorMessage(attempt.get()));
}

Postgres::Postgres(std::string url, Duration timeout, std::shared_ptr<PreferredHost> preferred_host)
    : url_(std::move(url)),
      timeout_(timeout),
      hosts_(url_),
      preferred_host_(std::move(preferred_host)),
      identity_(random_identity()),
      handle_(nullptr, PQfinish) {
  if (const std::string problem = postgres_url_problem(url_); !problem.empty())
    throw StoreError("its URL " + problem);
}

Rows Postgres::send(const char* sql, std::span<const Parameter> parameters) {
  const Bindings bindings(parameters);
  require(bindings.send(handle(), prepared(sql, bindings.types())));
  return {*this, awaited_.emplace_back(std::make_shared<Rows::Table>())};
}

void Postgres::wait() {
  require(PQpipelineSync(handle()) == 1);
  for (; !awaited_.empty(); awaited_.pop_front()) {
    fill(*awaited_.front(), next_answer().get());
    next_answer();  // The null that ends each statement's answers.
  }
  require(PQresultStatus(next_answer().get()) == PGRES_PIPELINE_SYNC);
}

void Postgres::script(const std::string& sql) {
  if (!awaited_.empty()) wait();
  require(PQexitPipelineMode(handle()) == 1 && PQsendQuery(handle(), sql.c_str()) == 1);
  while (next_answer()) continue;
  require(PQenterPipelineMode(handle()) == 1);
}

void Postgres::work_for(std::int64_t epoch) {
  if (std::exchange(epoch_, epoch) != epoch) labelled_ = false;
}

void Postgres::begin() {
  try {
    if (!still_connected()) connect();
    if (!std::exchange(labelled_, true))
      script(fmt::format("SET application_name = 'snakepit {} {:x}'", epoch_, identity_));
    run("BEGIN");
  } catch (const StoreError&) {
    disconnect();
    throw;
  }
}

void Postgres::disconnect() {
  handle_.reset();
  statements_.clear();
  awaited_.clear();
  labelled_ = false;
}

void Postgres::connect() {
  disconnect();
  const std::size_t first = preferred_host_->index;
  const std::string hosts = hosts_.hosts_from(first);
  const std::string ports = hosts_.ports_from(first);
  // Later parameters override earlier ones, unless they are empty. Only this blocking call gives up on one
  // host in time to try the next.
  const std::array<const char*, 6> keys{
      "connect_timeout", "target_session_attrs", "dbname", "host", "port", nullptr};
  const std::array<const char*, 6> values{kConnectSeconds, "read-write",  url_.c_str(),
                                          hosts.c_str(),   ports.c_str(), nullptr};
  handle_.reset(PQconnectdbParams(keys.data(), values.data(), 1));
  require(PQstatus(handle()) == CONNECTION_OK);
  preferred_host_->index = connected_host_ = hosts_.index_of(PQhost(handle()), PQport(handle()));
  PQsetNoticeProcessor(
      handle(), [](void*, const char*) {}, nullptr);
  require(PQsetnonblocking(handle(), 1) == 0 && PQenterPipelineMode(handle()) == 1);
  const std::int64_t timeout_ms = std::chrono::duration_cast<Millis>(timeout_).count();
  script(fmt::format(kSessionSettings, timeout_ms * 3 / 4, timeout_ms / 4));
  // The server may not have noticed that our last connection is gone. That one may hold locks, or have a
  // commit still to arrive.
  script(
      fmt::format("SELECT pg_terminate_backend(pid) FROM pg_stat_activity "
                  "WHERE application_name LIKE 'snakepit % {:x}' AND usename = session_user",
                  identity_));
}

// Between transactions a server sends only its notice of shutdown. If another connection has moved to a new
// host, this one is to a failed primary.
bool Postgres::still_connected() {
  pollfd socket{PQsocket(handle()), POLLIN, 0};
  return PQstatus(handle()) == CONNECTION_OK && connected_host_ == preferred_host_->index &&
         poll(&socket, 1, 0) == 0;
}

const std::string& Postgres::prepared(const char* sql, std::span<const unsigned> types) {
  const auto [entry, is_new] = statements_.try_emplace(sql);
  if (is_new) {
    entry->second = fmt::format("s{}", statements_.size());
    require(PQsendPrepare(handle(), entry->second.c_str(), with_dollars(sql).c_str(),
                          static_cast<int>(types.size()), types.data()) == 1);
    awaited_.push_back(std::make_shared<Rows::Table>());
  }
  return entry->second;
}

Postgres::Answer Postgres::next_answer() {
  while (PQisBusy(handle()) == 1) {
    const int unsent = PQflush(handle());
    require(unsent >= 0 && PQstatus(handle()) == CONNECTION_OK);
    // Flushing also reads.
    if (PQisBusy(handle()) == 0) break;
    pollfd socket{PQsocket(handle()), static_cast<short>(unsent > 0 ? POLLIN | POLLOUT : POLLIN), 0};
    if (poll(&socket, 1, static_cast<int>(std::chrono::duration_cast<Millis>(timeout_).count())) == 0) {
      // Try the silent host last from now on.
      std::size_t silent = connected_host_;
      preferred_host_->index.compare_exchange_strong(silent, (silent + 1) % hosts_.size());
      throw StoreError("the database does not answer");
    }
    require(PQconsumeInput(handle()) == 1);
  }
  Answer answer(PQgetResult(handle()), PQclear);
  if (answer) require_success(answer.get());
  return answer;
}

void Postgres::require(bool succeeded) const {
  if (!succeeded) throw StoreError(one_line(PQerrorMessage(handle())));
}

void append(ArrayText& array, std::int64_t number) { append_element(array, std::to_string(number)); }

void append(ArrayText& array, std::string_view bytes) {
  const auto* first = reinterpret_cast<const unsigned char*>(bytes.data());
  append_element(array, fmt::format(R"(\\x{:02x})", fmt::join(first, first + bytes.size(), "")));
}

WallClock::time_point time_in(Rows clock_us) {
  clock_us.next();
  return WallClock::time_point(Micros(clock_us.number(0)));
}

}  // namespace snakepit::server
