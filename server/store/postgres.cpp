#include "server/store/postgres.hpp"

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
#include <utility>

#include "common/base/text.hpp"
#include "server/store/postgres_store.hpp"

namespace snakepit::server {
namespace {

constexpr Oid kBool = 16;
constexpr Oid kBytea = 17;
constexpr Oid kInt8 = 20;
constexpr Oid kInt4 = 23;
constexpr Oid kFloat8 = 701;
constexpr int kBinary = 1;

// A statement gives up before its client does, so that it holds no lock for one that has left. Plans are made
// once, perhaps while a table is still empty, so they must not depend on its size.
constexpr const char* kSessionSettings = R"sql(
  SET search_path = snakepit; SET synchronous_commit = on; SET default_transaction_isolation = 'read committed';
  SET statement_timeout = {0}; SET idle_in_transaction_session_timeout = {0}; SET lock_timeout = {1};
  SET tcp_keepalives_idle = 20; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 4;
  SET plan_cache_mode = force_generic_plan; SET enable_seqscan = off; SET jit = off)sql";

// libpq's messages run over several lines, of which the first gives the cause.
std::string first_line(std::string_view message) { return printable(message.substr(0, message.find('\n'))); }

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
  const std::string message = first_line(primary != nullptr ? primary : PQresultErrorMessage(answer));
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

// Where libpq would split a password, its complaints about the pieces would quote them.
bool is_postgres_url(const std::string& url) {
  const std::size_t start = url.find("://");
  const std::size_t at = url.rfind('@');
  PQconninfoOption* parsed = PQconninfoParse(url.c_str(), nullptr);
  const bool parses = parsed != nullptr;
  PQconninfoFree(parsed);
  return parses && start != std::string::npos &&
         (at == std::string::npos || at == url.find_first_of("@/", start + 3));
}

Postgres::Postgres(std::string url, Duration patience)
    : url_(std::move(url)), patience_(patience), identity_(random_identity()), handle_(nullptr, PQfinish) {
  if (!is_postgres_url(url_)) throw StoreError(fmt::format("its URL {}", kPostgresUrlAdvice));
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
    roll_back();
    throw;
  }
}

void Postgres::roll_back() {
  handle_.reset();
  statements_.clear();
  awaited_.clear();
  labelled_ = false;
}

void Postgres::connect() {
  roll_back();
  // The URL overrides what comes before it. Only this blocking call gives up on one of the URL's hosts in
  // time to try the next.
  const std::array<const char*, 4> keys{"connect_timeout", "target_session_attrs", "dbname", nullptr};
  const std::array<const char*, 4> values{"3", "read-write", url_.c_str(), nullptr};
  handle_.reset(PQconnectdbParams(keys.data(), values.data(), 1));
  require(PQstatus(handle()) == CONNECTION_OK);
  PQsetNoticeProcessor(
      handle(), [](void*, const char*) {}, nullptr);
  require(PQsetnonblocking(handle(), 1) == 0 && PQenterPipelineMode(handle()) == 1);
  const std::int64_t patience_ms = std::chrono::duration_cast<Millis>(patience_).count();
  script(fmt::format(kSessionSettings, patience_ms * 3 / 4, patience_ms / 4));
  // The server may not have noticed that our last connection is gone. That one may hold locks, or have a
  // commit still to arrive.
  script(
      fmt::format("SELECT pg_terminate_backend(pid) FROM pg_stat_activity "
                  "WHERE application_name LIKE 'snakepit % {:x}' AND usename = session_user",
                  identity_));
}

// Between transactions a server speaks only to say goodbye, as when it restarts.
bool Postgres::still_connected() {
  pollfd socket{PQsocket(handle()), POLLIN, 0};
  return PQstatus(handle()) == CONNECTION_OK && poll(&socket, 1, 0) == 0;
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
    if (poll(&socket, 1, static_cast<int>(std::chrono::duration_cast<Millis>(patience_).count())) == 0)
      throw StoreError("the database does not answer");
    require(PQconsumeInput(handle()) == 1);
  }
  Answer answer(PQgetResult(handle()), PQclear);
  if (answer) require_success(answer.get());
  return answer;
}

void Postgres::require(bool succeeded) const {
  if (!succeeded) throw StoreError(first_line(PQerrorMessage(handle())));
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
