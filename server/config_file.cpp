#include "server/config_file.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <toml++/toml.h>

#include <algorithm>
#include <map>
#include <string_view>

#include "net/platform/files.hpp"
#include "net/toml/toml_depth.hpp"
#include "net/toml/toml_hints.hpp"
#include "tickwire/types.hpp"
#include "world/shared/text.hpp"

namespace hosting {
namespace {

using tickwire::UsageError;

enum class Kind { number, seed, text, path };

const std::map<std::string, Kind> kinds{
    {"bind", Kind::text},   {"http", Kind::text}, {"max-players", Kind::number},
    {"mode", Kind::text},   {"name", Kind::text}, {"password-file", Kind::path},
    {"port", Kind::number}, {"save", Kind::path}, {"seed", Kind::seed},
    {"size", Kind::number}};

constexpr std::size_t max_file_bytes = 64 << 10;

toml::table parse(const std::filesystem::path& file) {
  std::string text;
  try {
    text = tickwire::read_small_file(file, max_file_bytes);
  } catch (const tickwire::Error& error) {
    throw UsageError{fmt::format("cannot read {}: {}", file.string(), error.what())};
  }
  if (const auto line = tickwire::lab::line_with_too_many_dots(text)) {
    throw UsageError{fmt::format("{}:{}: {}", file.string(), *line, tickwire::lab::too_many_dots)};
  }

  try {
    return toml::parse(text);
  } catch (const toml::parse_error& error) {
    std::string hint{tickwire::lab::hint_for(error.description())};
    if (hint == tickwire::lab::large_number_hint) hint += ", so put a larger seed in quotes";
    throw UsageError{fmt::format(
        "{}:{}: expected TOML in UTF-8, such as name = \"My server\". {}{}{}", file.string(),
        error.source().begin.line, cubes::clean_text(error.description(), cubes::max_line_bytes),
        hint.empty() ? "" : "; ", hint)};
  }
}

// max_players and Max-Players can only mean max-players.
std::string usual_spelling(std::string_view key) {
  std::string usual = cubes::name_key(key);
  std::ranges::replace(usual, '_', '-');
  return usual;
}

std::string unknown(std::string_view key) {
  std::vector<std::string> known;
  known.reserve(kinds.size());
  for (const auto& [name, kind] : kinds) known.push_back(name);
  return fmt::format("unknown key '{}'; expected one of {}, in no [section]",
                     cubes::clean_text(key, cubes::max_line_bytes), fmt::join(known, ", "));
}

std::string value_of(const std::string& key, const toml::node& node,
                     const std::filesystem::path& folder) {
  const Kind kind = kinds.at(key);
  // Half of all seeds are too large for a number in TOML.
  if (kind == Kind::number || (kind == Kind::seed && !node.is_string())) {
    if (!node.is_integer()) throw UsageError{key + " takes a whole number, with no quotes"};
    return fmt::to_string(node.as_integer()->get());
  }

  if (!node.is_string()) throw UsageError{key + " takes text in quotes"};
  const std::string& text = node.as_string()->get();
  if (kind != Kind::path || text.empty()) return cubes::clean_text(text, text.size());
  if (tickwire::lab::has_escape(text)) {
    throw UsageError{fmt::format("{}: {}", key, tickwire::lab::backslash_hint)};
  }
  if (text.starts_with("~/")) throw UsageError{key + " takes a path with ~ written out"};
  return (folder / text).string();
}

}  // namespace

std::vector<ConfigEntry> read_config_file(const std::filesystem::path& file) {
  const toml::table table = parse(file);
  std::multimap<toml::source_index, std::string_view> keys_by_line;
  for (const auto& [key, node] : table) keys_by_line.emplace(key.source().begin.line, key.str());

  std::vector<ConfigEntry> entries;
  for (const auto& [line, typed] : keys_by_line) {
    const std::string key = usual_spelling(typed);
    const std::string option = "--" + key;
    const std::string origin = fmt::format("{}:{}", file.string(), line);
    try {
      if (!kinds.contains(key)) throw UsageError{unknown(typed)};
      if (std::ranges::count(entries, option, &ConfigEntry::option) > 0) {
        throw UsageError{key + " is set twice"};
      }
      entries.push_back({option, value_of(key, *table.get(typed), file.parent_path()), origin});
    } catch (const UsageError& error) {
      throw UsageError{fmt::format("{}: {}", origin, error.what())};
    }
  }
  return entries;
}

}  // namespace hosting
