#include "net/toml/toml_section.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <toml++/toml.h>

#include <algorithm>

#include "net/base/sanitize.hpp"
#include "net/base/spelling.hpp"
#include "net/base/user_text.hpp"
#include "net/platform/files.hpp"

namespace tickwire {
namespace {

constexpr std::string_view backslash_hint =
    "in double quotes a backslash starts an escape, so write a path in single quotes, or with /";

std::string line_origin(const std::string& file, std::size_t line) {
  return file.empty() ? fmt::format("line {}", line) : fmt::format("{}:{}", file, line);
}

// toml++ limits how deeply values nest, but not dotted keys, so "a.a.a…" can overflow the stack.
// Consecutive dots, as in a comment, count as one.
void limit_key_depth(std::string_view text, const std::string& file) {
  constexpr int max_dots = 100;
  std::size_t line = 1;
  int dots = 0;
  char previous = '\n';
  for (const char letter : text) {
    if (letter == '\n') {
      ++line;
      dots = 0;
    }
    if (letter == '.' && previous != '.' && ++dots > max_dots) {
      throw UsageError{
          fmt::format("{}: expected at most {} dots in a line", line_origin(file, line), max_dots)};
    }
    previous = letter;
  }
}

// toml++'s description, with advice on the two commonest mistakes.
std::string describe_parse_error(const toml::parse_error& error) {
  std::string description = sanitize_line(error.description());
  const auto mentions = [&](const char* words) {
    return description.find(words) != std::string::npos;
  };
  if (mentions("escape sequence") || mentions("unicode scalar")) {
    return fmt::format("{}; {}", description, backslash_hint);
  }
  if (mentions("not representable")) {
    return description +
           "; TOML's whole numbers end at 2^63 - 1 (in a server's config, put a larger seed in "
           "quotes)";
  }
  return description;
}

}  // namespace

std::string Phrase::word() const {
  return ascii_lowercase(trim_user_text(text));
}

void Phrase::refuse(std::string_view why) const {
  throw UsageError{origin.empty() ? std::string{why} : fmt::format("{}: {}", origin, why)};
}

struct TomlSection::Source {
  std::string file;
  std::shared_ptr<const toml::table> root;
  const toml::table* table = nullptr;

  [[nodiscard]] toml::node_view<const toml::node> find(std::string_view key) const {
    return (*table)[key];
  }
  [[nodiscard]] Phrase phrase(const toml::node& node, std::string text = {}) const {
    return {std::move(text), line_origin(file, std::max(node.source().begin.line, 1U))};
  }
};

TomlSection::TomlSection(Source source) : source_{std::make_shared<Source>(std::move(source))} {}

TomlSection TomlSection::read(const std::filesystem::path& file, std::size_t max_bytes) {
  std::string text;
  try {
    text = read_small_file(file, max_bytes);
  } catch (const Error& error) {
    throw UsageError{fmt::format("cannot read {}: {}", file.string(), error.what())};
  }
  return parse(text, file.string());
}

TomlSection TomlSection::parse(std::string_view text, const std::string& name) {
  if (starts_as_utf16(text)) {
    throw UsageError{line_origin(name, 1) + ": the file is UTF-16; save it as UTF-8"};
  }
  limit_key_depth(text, name);
  try {
    const auto root = std::make_shared<const toml::table>(toml::parse(text));
    return TomlSection{{name, root, root.get()}};
  } catch (const toml::parse_error& error) {
    throw UsageError{fmt::format("{}: expected TOML, saved as UTF-8. {}",
                                 line_origin(name, error.source().begin.line),
                                 describe_parse_error(error))};
  }
}

TomlSection::Keys TomlSection::keys() const {
  std::multimap<toml::source_index, std::string_view> by_line;
  for (const auto& [key, node] : *source_->table)
    by_line.emplace(key.source().begin.line, key.str());

  Keys sorted;
  for (const auto& [line, key] : by_line) sorted.push_back(key);
  return sorted;
}

std::string TomlSection::origin(std::string_view key) const {
  const auto value = source_->find(key);
  return source_->phrase(value ? *value.node() : *source_->table).origin;
}

void TomlSection::refuse(std::string_view key, std::string_view why) const {
  Phrase{.origin = origin(key)}.refuse(why);
}

void TomlSection::allow(std::string_view place, const Keys& known) const {
  for (const std::string_view key : keys()) {
    if (std::ranges::find(known, key) == known.end()) refuse_unknown(key, place, known);
  }
}

void TomlSection::refuse_unknown(std::string_view key, std::string_view place,
                                 const Keys& known) const {
  const std::optional<std::string_view> meant = closest_word(key, known);
  refuse(key, fmt::format("unknown key {}{}{}; {}", quote_user_text(key), place.empty() ? "" : " ",
                          place,
                          meant ? fmt::format("did you mean '{}'?", *meant)
                                : fmt::format("expected one of {}", fmt::join(known, ", "))));
}

bool TomlSection::is_text(std::string_view key) const {
  return source_->find(key).is_string();
}

bool TomlSection::is_section(std::string_view key) const {
  return source_->find(key).is_table();
}

std::optional<Phrase> TomlSection::text(std::string_view key) const {
  const auto value = source_->find(key);
  if (!value) return std::nullopt;
  if (!value.is_string()) refuse(key, fmt::format("{} takes text in quotes", key));
  return source_->phrase(*value.node(), value.as_string()->get());
}

std::optional<Phrase> TomlSection::path(std::string_view key) const {
  std::optional<Phrase> found = text(key);
  // A control character in a path is an accidental escape, such as the \n in "saves\new.db".
  if (found && std::ranges::any_of(found->text, [](unsigned char byte) { return byte < ' '; })) {
    refuse(key, fmt::format("{}: {}", key, backslash_hint));
  }
  return found;
}

std::vector<Phrase> TomlSection::texts(std::string_view key) const {
  const auto value = source_->find(key);
  if (!value) return {};
  if (!value.is_array()) return {*text(key)};

  std::vector<Phrase> all;
  for (const toml::node& item : *value.as_array()) {
    if (!item.is_string())
      source_->phrase(item).refuse(fmt::format("{} takes text in quotes", key));
    all.push_back(source_->phrase(item, item.as_string()->get()));
  }
  return all;
}

std::optional<bool> TomlSection::flag(std::string_view key) const {
  const auto value = source_->find(key);
  if (value && !value.is_boolean()) {
    refuse(key, fmt::format("{} takes true or false, with no quotes", key));
  }
  return value.value<bool>();
}

std::optional<std::int64_t> TomlSection::integer(std::string_view key, std::int64_t min,
                                                 std::int64_t max) const {
  const auto value = source_->find(key);
  if (!value) return std::nullopt;

  const auto found = value.value_exact<std::int64_t>();
  if (found && *found >= min && *found <= max) return found;
  const std::string range = min == INT64_MIN ? "" : fmt::format(" from {} to {}", min, max);
  refuse(key, fmt::format("{} takes a whole number{}, with no quotes", key, range));
}

std::optional<double> TomlSection::number(std::string_view key, double min, double max,
                                          std::string_view what) const {
  const auto value = source_->find(key);
  if (!value) return std::nullopt;

  const auto found = value.value<double>();
  if (found && *found >= min && *found <= max) return found;
  refuse(key, fmt::format("{} takes {} from {} to {}, with no quotes", key, what, min, max));
}

std::optional<Duration> TomlSection::seconds(std::string_view key, Duration min,
                                             Duration max) const {
  using Seconds = std::chrono::duration<double>;
  const auto found = number(key, Seconds{min}.count(), Seconds{max}.count(), "a number of seconds");
  if (!found) return std::nullopt;
  return std::chrono::round<Duration>(Seconds{*found});
}

std::optional<TomlSection> TomlSection::section(std::string_view key) const {
  const auto value = source_->find(key);
  if (!value) return std::nullopt;
  if (!value.is_table()) refuse(key, fmt::format("expected [{}], in single brackets", key));
  return TomlSection{{source_->file, source_->root, value.as_table()}};
}

std::vector<TomlSection> TomlSection::sections(std::string_view key, std::size_t max) const {
  const auto value = source_->find(key);
  if (!value) return {};
  if (!value.is_array_of_tables()) {
    refuse(key, fmt::format("expected [[{}]], in double brackets", key));
  }

  std::vector<TomlSection> all;
  for (const toml::node& item : *value.as_array()) {
    if (all.size() == max) {
      source_->phrase(item).refuse(fmt::format("expected at most {} of [[{}]]", max, key));
    }
    all.push_back(TomlSection{{source_->file, source_->root, item.as_table()}});
  }
  return all;
}

std::map<std::string, Phrase> TomlSection::phrases() const {
  std::map<std::string, Phrase> all;
  for (const auto& [name, item] : *source_->table) {
    Phrase& phrase = all[std::string{name.str()}] = source_->phrase(item);
    if (const auto* string = item.as_string()) {
      phrase.text = string->get();
    } else if (const auto* count = item.as_integer()) {
      phrase.text = fmt::to_string(count->get());
    } else if (const auto* real = item.as_floating_point()) {
      phrase.text = fmt::to_string(real->get());
    } else if (const auto* boolean = item.as_boolean()) {
      phrase.text = fmt::to_string(boolean->get());
    } else {
      phrase.refuse(
          fmt::format("{} takes text, a number, true or false", quote_user_text(name.str())));
    }
  }
  return all;
}

}  // namespace tickwire
