#include "server/config_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <string_view>

#include "net/toml/toml_section.hpp"
#include "world/shared/text.hpp"

namespace hosting {
namespace {

using tickwire::TomlSection;

enum class ValueKind { number, seed, text, lines, list, flag, path };

const std::map<std::string, ValueKind> value_kinds{{"bind", ValueKind::text},
                                                   {"http", ValueKind::text},
                                                   {"max-players", ValueKind::number},
                                                   {"mode", ValueKind::text},
                                                   {"name", ValueKind::text},
                                                   {"password-file", ValueKind::path},
                                                   {"port", ValueKind::number},
                                                   {"save", ValueKind::path},
                                                   {"seed", ValueKind::seed},
                                                   {"size", ValueKind::number},
                                                   {"score-limit", ValueKind::number},
                                                   {"teams", ValueKind::number},
                                                   {"time-limit", ValueKind::number},
                                                   {"admin", ValueKind::list},
                                                   {"key-file", ValueKind::path},
                                                   {"log-file", ValueKind::path},
                                                   {"motd", ValueKind::lines},
                                                   {"require-encryption", ValueKind::flag},
                                                   {"max-spectators", ValueKind::number},
                                                   {"spectator-delay", ValueKind::number},
                                                   {"record", ValueKind::path},
                                                   {"bots", ValueKind::number},
                                                   {"threads", ValueKind::number}};

constexpr std::size_t max_config_bytes = 64 << 10;

// Accepts spellings such as max_players and Max-Players for max-players.
std::string normalize_key(std::string_view key) {
  std::string normalized = cubes::name_key(key);
  std::ranges::replace(normalized, '_', '-');
  return normalized;
}

[[noreturn]] void refuse_unknown(const TomlSection& config, std::string_view key) {
  if (config.is_section(key)) {
    config.refuse(key,
                  "sections are not allowed in this file; remove the line with the [brackets]");
  }
  TomlSection::Keys known;
  for (const auto& [name, kind] : value_kinds) known.push_back(name);
  config.refuse_unknown(key, "", known);
}

std::string option_value(const TomlSection& config, std::string_view key, ValueKind kind,
                         const std::filesystem::path& folder) {
  // Seeds of 2^63 or more do not fit a TOML integer, so a seed may also be a string.
  if (kind == ValueKind::number || (kind == ValueKind::seed && !config.is_text(key))) {
    return fmt::to_string(*config.integer(key));
  }
  if (kind == ValueKind::flag) return *config.flag(key) ? "true" : "false";
  if (kind == ValueKind::lines) return config.text(key)->text;
  if (kind != ValueKind::path) return cubes::clean_text(config.text(key)->text);

  const std::string path = config.path(key)->text;
  if (path.starts_with("~/"))
    config.refuse(key, fmt::format("{} does not expand ~; write the full path", key));
  return path.empty() ? path : (folder / path).string();
}

}  // namespace

std::vector<ConfigEntry> read_config_file(const std::filesystem::path& file) {
  const TomlSection config = TomlSection::read(file, max_config_bytes);

  std::vector<ConfigEntry> entries;
  std::set<std::string> seen;
  for (const std::string_view typed : config.keys()) {
    const std::string key = normalize_key(typed);
    const std::string option = "--" + key;
    if (!value_kinds.contains(key)) refuse_unknown(config, typed);
    if (!seen.insert(key).second) config.refuse(typed, key + " is set twice");

    const ValueKind kind = value_kinds.at(key);
    const std::string origin = config.origin(typed);
    if (kind == ValueKind::list) {
      for (const auto& item : config.texts(typed)) {
        entries.push_back({option, cubes::clean_text(item.text), origin});
      }
    } else {
      entries.push_back({option, option_value(config, typed, kind, file.parent_path()), origin});
    }
  }
  return entries;
}

}  // namespace hosting
