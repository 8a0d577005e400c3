#include "server/config/config.hpp"

#include <fmt/format.h>
#include <unistd.h>
#include <thread>

#include "common/base/spelling.hpp"
#include "common/base/text.hpp"
#include "server/config/map_files.hpp"
#include "server/config/standing_rooms.hpp"
#include "server/config/table.hpp"

namespace snakepit::server {
namespace {

constexpr std::string_view kVariablePrefix = "SNAKEPIT_";
constexpr const char* kConfigVariable = "SNAKEPIT_CONFIG";

// An empty variable counts as unset, because compose and shells turn unset variables into empty ones.
const std::string* variable_in(const Sources& sources, const std::string& name) {
  const auto found = sources.variables.find(name);
  return found == sources.variables.end() || found->second.empty() ? nullptr : &found->second;
}

ConfigFile file_named_in(const Sources& sources) {
  const std::string* file =
      sources.flags.contains("config") ? &sources.flags.at("config") : variable_in(sources, kConfigVariable);
  return file == nullptr || file->empty() ? ConfigFile{} : read_config_file(*file);
}

std::vector<GivenValue> values_from(const ConfigFile& file, const Sources& sources,
                                    const Settings& settings) {
  std::vector<GivenValue> values = values_in(file.top, file.folder, settings);
  for (const Setting& setting : settings) {
    if (const std::string* text = variable_in(sources, setting.variable()))
      values.push_back({&setting, *text, Layer::Variable, setting.variable()});
  }
  for (const Setting& setting : settings) {
    if (sources.flags.contains(setting.name))
      values.push_back({&setting, sources.flags.at(setting.name), Layer::Flag, "--" + setting.name});
  }
  return values;
}

const GivenValue* value_for(const std::vector<GivenValue>& values, std::string_view slot) {
  const auto found = std::find_if(values.begin(), values.end(),
                                  [&](const GivenValue& given) { return given.setting->slot() == slot; });
  return found == values.end() ? nullptr : &*found;
}

void choose_one_store(Config& config, std::vector<GivenValue>& values) {
  if (!config.no_store || config.store.empty()) return;
  const GivenValue* none = value_for(values, "no-store");
  const GivenValue* store = value_for(values, "store");
  if (none->layer == store->layer)
    none->refuse(fmt::format("conflicts with {}. Give only one.", store->origin));
  config.no_store = none->layer > store->layer;
  if (config.no_store) config.store.clear();
  values.erase(values.begin() + ((config.no_store ? store : none) - values.data()));
}

void check_tls_pair(Config& config, const std::vector<GivenValue>& values) {
  if (config.tls_cert.empty() && config.tls_key.empty()) return;
  const GivenValue* cert = value_for(values, "tls-cert");
  const GivenValue* key = value_for(values, "tls-key");
  if (config.tls_key.empty()) cert->refuse("needs its key too: give --tls-key.");
  if (config.tls_cert.empty()) key->refuse("needs its certificate too: give --tls-cert.");
  if (cert->layer != Layer::Flag || key->layer != Layer::Flag)
    config.tls_origins = fmt::format(" See {} and {}.", cert->origin, key->origin);
}

// Clients, Kubernetes and Docker share the prefix, so only a likely typo gets a warning.
void warn_of_misspelt_variables(Config& config, const Sources& sources, const Settings& settings) {
  std::vector<std::string> keys{"config"};
  for (const Setting& setting : settings) keys.push_back(setting.key());
  for (const auto& variable : sources.variables) {
    const std::string& name = variable.first;
    const bool of_a_service = name.find("_PORT") != std::string::npos || name.ends_with("_SERVICE_HOST");
    if (of_a_service || !name.starts_with(kVariablePrefix)) continue;
    const Spelling spelling = nearest(ascii_lower(name.substr(kVariablePrefix.size())), keys);
    const std::string meant = Setting{spelling.word}.variable();
    if (spelling.close && meant != name)
      config.warnings.push_back(
          fmt::format("ignoring {}, which is not a setting. Did you mean {}?", name, meant));
  }
}

void warn_of_idle_settings(Config& config, const std::vector<GivenValue>& values) {
  const auto needs = [&](std::string_view slot, bool present, std::string_view flag) {
    if (const GivenValue* given = value_for(values, slot); given != nullptr && !present)
      config.warnings.push_back(fmt::format("{} does nothing without {}", given->origin, flag));
  };
  needs("admin-token", config.http.has_value(), "--http");
  needs("node-id", !config.store.empty(), "--store");
  needs("advertise", !config.store.empty(), "--store");
}

void load_maps(Config& config, const std::vector<GivenValue>& values) {
  config.defaults.maps = built_in_defaults().maps;
  if (config.maps.empty()) return;
  try {
    for (const std::string& fault : add_maps(config.defaults, config.maps))
      config.warnings.push_back("passing over " + fault);
  } catch (const std::invalid_argument& error) {
    value_for(values, "maps")->refuse(fmt::format("is of no use: {}", error.what()));
  }
}

void describe_settings(Config& config, const std::vector<GivenValue>& values) {
  for (const GivenValue& given : values) {
    const bool secret = given.setting->kind == Setting::Kind::Secret;
    config.summary.push_back(fmt::format("{} = {}", given.origin, secret ? "(secret)" : given.text));
  }
  if (const std::size_t words = config.policy.refused_words.size(); words > 0)
    config.summary.push_back(fmt::format("refused words: {}", words));
  for (const StandingRoom& room : config.policy.standing_rooms) {
    const pb::RoomSettings settings = normalised(room.settings, config.defaults);
    config.summary.push_back(fmt::format("room {}: {}, {} seats, {} house bots{}", in_quotes(room.name),
                                         settings.mode(), settings.seats(), settings.house_bots(),
                                         room.password.empty() ? "" : ", private"));
  }
}

}  // namespace

int default_league_jobs() {
  return static_cast<int>(std::clamp(std::thread::hardware_concurrency(), 1U, 4U));
}

Config load_config(const Sources& sources, Purpose purpose) {
  Config config;
  const Settings settings = settings_of(config);
  const ConfigFile file = file_named_in(sources);
  std::vector<GivenValue> values = values_from(file, sources, settings);
  std::erase_if(values, [&](const GivenValue& given) { return !needed_for(purpose, *given.setting); });
  values = put_all(values);
  if (purpose != Purpose::Serving) return config;

  choose_one_store(config, values);
  check_tls_pair(config, values);
  load_maps(config, values);
  config.policy.standing_rooms = standing_rooms(file, config.defaults, settings);
  if (file.blank) config.warnings.emplace_back("the config file holds no settings");
  warn_of_misspelt_variables(config, sources, settings);
  warn_of_idle_settings(config, values);
  describe_settings(config, values);
  return config;
}

NamedTexts snakepit_variables() {
  NamedTexts variables;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view text = *entry;
    const std::size_t equals = text.find('=');
    if (text.starts_with(kVariablePrefix) && equals != std::string_view::npos)
      variables.emplace(text.substr(0, equals), text.substr(equals + 1));
  }
  return variables;
}

std::string without_secrets(std::string_view url) {
  const std::size_t at = url.rfind('@');
  const std::size_t start = at != std::string_view::npos ? at + 1 : url.find("//") + 2;
  const std::size_t end = url.find('?');
  // An @ after a ? may be within a password, whichever of the two comes in it.
  return "postgresql://" + std::string(end < start ? "..." : url.substr(start, end - start));
}

}  // namespace snakepit::server
