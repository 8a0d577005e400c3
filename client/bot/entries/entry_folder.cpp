#include "client/bot/entries/entry_folder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <map>
#include <optional>

#include "common/base/text.hpp"

namespace snakepit::client::bot::entries {
namespace {

namespace fs = std::filesystem;

// A subfolder with more is no one's entry, but something like an earlier contest's results.
constexpr std::size_t kMaxFilesInAnEntry = 50;

// Editors' locks, version control, and what macOS adds to an archive.
bool is_hidden(const fs::path& path) {
  const std::string name = path.filename().string();
  return name.starts_with('.') || name == "__MACOSX";
}

// Notepad and some browsers add .txt.
bool is_script(const fs::path& file) {
  const std::string name = ascii_lower(file.filename().string());
  std::error_code unreadable;
  return (name.ends_with(".lua") || name.ends_with(".lua.txt")) && fs::is_regular_file(file, unreadable);
}

// It stops once it has more than an entry may have.
std::vector<fs::path> files_under(const fs::path& folder) {
  std::vector<fs::path> files;
  std::error_code unreadable;
  fs::recursive_directory_iterator each(folder, fs::directory_options::skip_permission_denied, unreadable);
  for (; each != end(each) && files.size() <= kMaxFilesInAnEntry; each.increment(unreadable)) {
    if (is_hidden(*each)) {
      each.disable_recursion_pending();
    } else if (!each->is_directory(unreadable)) {
      files.push_back(*each);
    }
  }
  std::sort(files.begin(), files.end());
  return files;
}

std::string why_left_out(const fs::path& file) {
  std::error_code unreadable;
  const std::string advice =
      fs::is_regular_file(file, unreadable) ? advice_for_program(file) : "It is not a file that can be read.";
  return fmt::format("{}: {}", file.string(), advice.empty() ? "Its name does not end in .lua." : advice);
}

std::optional<fs::path> only_script_under(const fs::path& folder, std::vector<std::string>& left_out) {
  const std::vector<fs::path> files = files_under(folder);
  const auto scripts = std::count_if(files.begin(), files.end(), is_script);
  if (files.size() > kMaxFilesInAnEntry || files.empty() || scripts > 1) {
    const std::string why =
        files.empty() ? "It holds no file that can be read."
        : scripts > 1
            ? "It holds several scripts. Keep one, or add its path to the command."
            : fmt::format("It holds over {} files. To enter a script in it, add its path to the command.",
                          kMaxFilesInAnEntry);
    left_out.push_back(fmt::format("{}/: {}", folder.string(), why));
    return std::nullopt;
  }
  std::optional<fs::path> found;
  std::vector<std::string> others;
  for (const fs::path& file : files) {
    if (is_script(file)) {
      found = file;
    } else if (scripts == 1 || !advice_for_program(file).empty()) {
      others.push_back(why_left_out(file));
    }
  }
  if (!found && others.size() < files.size())
    left_out.push_back(fmt::format("{}/: It holds no .lua file.", folder.string()));
  left_out.insert(left_out.end(), others.begin(), others.end());
  return found;
}

// Nothing unless the file is a program. It is empty if the program needs more than a known interpreter.
std::optional<std::string> interpreter_of(const fs::path& file) {
  static const std::map<std::string, std::string> kByExtension{
      {".py", "python3"}, {".js", "node"}, {".mjs", "node"},  {".rb", "ruby"},       {".sh", "sh"},
      {".php", "php"},    {".pl", "perl"}, {".java", "java"}, {".jar", "java -jar"}, {".go", "go run"},
      {".ts", ""},        {".c", ""},      {".cpp", ""},      {".cs", ""},           {".rs", ""}};
  const auto known = kByExtension.find(ascii_lower(file.extension().string()));
  if (known != kByExtension.end()) return known->second;
  std::error_code unreadable;
  if (is_script(file) || !fs::is_regular_file(file, unreadable)) return std::nullopt;
  std::string start(80, '\0');
  std::ifstream(file, std::ios::binary).getline(start.data(), std::ssize(start));
  const bool runs =
      start.starts_with("\177ELF") || (start.starts_with("#!") && start.find("lua") == std::string::npos);
  return runs ? std::optional<std::string>("") : std::nullopt;
}

}  // namespace

std::vector<FoundScript> scripts_in(const fs::path& folder, std::vector<std::string>& left_out) {
  std::vector<fs::path> paths{fs::directory_iterator(folder), fs::directory_iterator()};
  std::erase_if(paths, is_hidden);
  std::sort(paths.begin(), paths.end());
  std::vector<FoundScript> scripts;
  for (const fs::path& path : paths) {
    std::error_code unreadable;
    if (is_script(path)) {
      scripts.push_back({path, path});
    } else if (!fs::is_directory(path, unreadable)) {
      left_out.push_back(why_left_out(path));
    } else if (const std::optional<fs::path> file = only_script_under(path, left_out)) {
      scripts.push_back({*file, path});
    }
  }
  return scripts;
}

std::string advice_for_program(const fs::path& file) {
  const std::optional<std::string> interpreter = interpreter_of(file);
  if (!interpreter) return {};
  // The user's shell reads the path inside double quotes, and then the entry's shell reads it.
  const std::string path = file.string();
  const char* quote = path.find_first_of(" \t()[]{}<>&;|*?#~") == std::string::npos ? "" : "'";
  const bool can_be_quoted = path.find_first_of("'\"`$\\!") == std::string::npos;
  const std::string command = interpreter->empty() || !can_be_quoted
                                  ? "COMMAND"
                                  : fmt::format("{0} {1}{2}{1}", *interpreter, quote, path);
  return fmt::format("It is not Lua. If you trust it, run it with no sandbox as the entry \"cmd:{}\".",
                     command);
}

}  // namespace snakepit::client::bot::entries
