#include "server/store/sql/sql.hpp"

namespace snakepit::server {

bool Rows::next() {
  const Table& all = table();
  return ++row_ * all.columns < std::ssize(all.values);
}

std::int64_t Rows::number(int column) const {
  const auto* number = std::get_if<std::int64_t>(&value(column));
  return number != nullptr ? *number : 0;
}

std::optional<double> Rows::real(int column) const {
  // SQLite's RETURNING gives a REAL that happens to be whole as an integer.
  if (const auto* whole = std::get_if<std::int64_t>(&value(column))) return static_cast<double>(*whole);
  const auto* real = std::get_if<double>(&value(column));
  return real != nullptr ? std::optional(*real) : std::nullopt;
}

std::string_view Rows::bytes(int column) const {
  const auto* bytes = std::get_if<std::string>(&value(column));
  return bytes != nullptr ? *bytes : std::string_view();
}

std::vector<Parameter> Rows::as_parameters() const {
  std::vector<Parameter> parameters(table_->columns);
  for (int column = 0; column < table_->columns; ++column) {
    parameters[column] = std::visit([](const auto& held) { return Parameter(held); }, value(column));
  }
  return parameters;
}

const Rows::Table& Rows::table() {
  if (!table_->arrived) sql_->wait();
  return *table_;
}

const Rows::Value& Rows::value(int column) const {
  return table_->values.at(row_ * table_->columns + column);
}

void Sql::transaction(const std::function<void()>& body) {
  begin();
  try {
    body();
    run("COMMIT");
    wait();
  } catch (...) {
    roll_back();
    throw;
  }
}

}  // namespace snakepit::server
