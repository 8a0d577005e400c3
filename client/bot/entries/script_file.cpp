#include "client/bot/entries/script_file.hpp"

#include <fmt/format.h>

#include <fstream>

#include "common/base/text.hpp"

namespace snakepit::client::bot::entries {
namespace {

class FailedController : public contest::Controller {
 public:
  explicit FailedController(std::string fatal_error) : fatal_error_(std::move(fatal_error)) {}

  contest::Decision start() override { return {.fatal_error = fatal_error_}; }
  contest::Decision move(const contest::Observation& /*observation*/) override { return start(); }

 private:
  std::string fatal_error_;
};

}  // namespace

script::ScriptFile read_script(const std::filesystem::path& path) {
  script::ScriptFile file{printable(path.string()), std::string(script::kMaxScriptBytes + 1, '\0')};
  std::ifstream stream(path, std::ios::binary);
  stream.read(file.text.data(), std::ssize(file.text));
  const std::error_code error(errno, std::generic_category());
  file.text.resize(static_cast<std::size_t>(stream.gcount()));
  file.text.shrink_to_fit();
  const auto refusal = [&](std::string_view why) {
    return std::runtime_error(fmt::format("cannot use the script {}: {}", file.name, why));
  };
  if (!stream.is_open() || stream.bad()) throw refusal(error.message() + ". Check the file's name.");
  if (file.text.size() > script::kMaxScriptBytes) throw refusal("it is over 1 MiB.");
  if (file.text.find('\0') != std::string::npos) throw refusal("it is not plain text. Save it as UTF-8.");
  return file;
}

contest::BotType script_file_bot(const std::filesystem::path& path) {
  std::string name = printable(path.stem().string());
  try {
    return contest::script_bot(name, read_script(path));
  } catch (const std::runtime_error& error) {
    return {std::move(name), [fatal_error = std::string(error.what())](std::uint64_t) {
              return std::make_unique<FailedController>(fatal_error);
            }};
  }
}

}  // namespace snakepit::client::bot::entries
