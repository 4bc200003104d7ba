#include "net/toml/toml_section.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <toml++/toml.h>

#include <algorithm>
#include <cmath>

#include "net/lab/report/metrics_table.hpp"
#include "net/platform/files.hpp"
#include "net/toml/toml_depth.hpp"
#include "net/toml/toml_hints.hpp"

namespace tickwire::lab {
namespace {

constexpr std::size_t file_limit_bytes = 1 << 20;

std::string contents(const std::filesystem::path& file) {
  try {
    return read_small_file(file, file_limit_bytes);
  } catch (const Error& error) {
    throw UsageError{fmt::format("cannot read {}: {}", file.string(), error.what())};
  }
}

}  // namespace

struct TomlSection::Source {
  std::string file;
  std::shared_ptr<const toml::table> root;
  const toml::table* table = nullptr;

  [[nodiscard]] Phrase phrase(const toml::node& node, std::string text = {}) const {
    return {std::move(text), fmt::format("{}:{}", file, std::max(node.source().begin.line, 1U))};
  }
};

TomlSection TomlSection::read(const std::filesystem::path& file) {
  return parse(contents(file), file.string());
}

TomlSection TomlSection::parse(std::string_view text, const std::string& name) {
  if (const auto line = line_with_too_many_dots(text)) {
    throw UsageError{fmt::format("{}:{}: {}", name, *line, too_many_dots)};
  }
  try {
    const auto root = std::make_shared<const toml::table>(toml::parse(text));
    return TomlSection{std::make_shared<Source>(Source{name, root, root.get()})};
  } catch (const toml::parse_error& error) {
    const std::string_view hint = hint_for(error.description());
    throw UsageError{fmt::format("{}:{}: expected TOML, saved as UTF-8. {}{}{}", name,
                                 error.source().begin.line, error.description(),
                                 hint.empty() ? "" : "; ", hint)};
  }
}

void TomlSection::allow(std::string_view place, std::span<const std::string_view> keys) const {
  for (const auto& [key, node] : *source_->table) {
    if (std::ranges::find(keys, key.str()) != keys.end()) continue;
    refuse(key.str(), fmt::format("unknown key {:?} {}; expected one of {}", key.str(), place,
                                  fmt::join(keys, ", ")));
  }
}

void TomlSection::refuse(std::string_view key, std::string_view why) const {
  const toml::node* node = source_->table->get(key);
  source_->phrase(node != nullptr ? *node : *source_->table).refuse(why);
}

std::optional<Phrase> TomlSection::text(std::string_view key) const {
  const toml::node* node = source_->table->get(key);
  if (node == nullptr) return std::nullopt;
  if (!node->is_string()) refuse(key, fmt::format("expected text in quotes for '{}'", key));
  return source_->phrase(*node, node->as_string()->get());
}

std::vector<Phrase> TomlSection::texts(std::string_view key) const {
  const toml::node* node = source_->table->get(key);
  if (node == nullptr) return {};
  if (!node->is_array()) return {*text(key)};

  std::vector<Phrase> all;
  for (const toml::node& item : *node->as_array()) {
    if (!item.is_string()) {
      source_->phrase(item).refuse(fmt::format("expected text in quotes in '{}'", key));
    }
    all.push_back(source_->phrase(item, item.as_string()->get()));
  }
  return all;
}

std::optional<bool> TomlSection::flag(std::string_view key) const {
  const toml::node* node = source_->table->get(key);
  if (node == nullptr) return std::nullopt;
  if (!node->is_boolean()) {
    refuse(key, fmt::format("expected true or false, with no quotes, for '{}'", key));
  }
  return node->as_boolean()->get();
}

std::optional<std::int64_t> TomlSection::whole(std::string_view key, std::int64_t least,
                                               std::int64_t most) const {
  const toml::node* node = source_->table->get(key);
  if (node == nullptr) return std::nullopt;

  const auto value = node->value_exact<std::int64_t>();
  if (!value || *value < least || *value > most) {
    refuse(key, fmt::format("expected a whole number from {} to {}, with no quotes, for '{}'",
                            least, most, key));
  }
  return value;
}

std::optional<Duration> TomlSection::seconds(std::string_view key, Duration least,
                                             Duration most) const {
  const toml::node* node = source_->table->get(key);
  if (node == nullptr) return std::nullopt;

  const auto value = node->value<double>();
  if (!value || std::isnan(*value) || *value < in_seconds(least) || *value > in_seconds(most)) {
    refuse(key, fmt::format("expected a number of seconds from {} to {}, with no quotes, for '{}'",
                            in_seconds(least), in_seconds(most), key));
  }
  return std::chrono::round<Duration>(std::chrono::duration<double>{*value});
}

std::vector<TomlSection> TomlSection::sections(std::string_view key, std::size_t most) const {
  const toml::node* node = source_->table->get(key);
  if (node == nullptr) return {};
  if (!node->is_array_of_tables()) {
    refuse(key, fmt::format("expected [[{}]], in double brackets", key));
  }

  std::vector<TomlSection> all;
  for (const toml::node& item : *node->as_array()) {
    if (all.size() == most) {
      source_->phrase(item).refuse(fmt::format("expected at most {} of [[{}]]", most, key));
    }
    all.push_back(TomlSection{
        std::make_shared<Source>(Source{source_->file, source_->root, item.as_table()})});
  }
  return all;
}

std::map<std::string, Phrase> TomlSection::phrases(std::string_view key) const {
  const toml::node* node = source_->table->get(key);
  if (node == nullptr) return {};
  if (!node->is_table()) refuse(key, fmt::format("expected [{}], in single brackets", key));

  std::map<std::string, Phrase> all;
  for (const auto& [name, item] : *node->as_table()) {
    Phrase& phrase = all[std::string{name.str()}] = source_->phrase(item);
    if (const auto* words = item.as_string()) {
      phrase.text = words->get();
    } else if (const auto* count = item.as_integer()) {
      phrase.text = fmt::to_string(count->get());
    } else if (const auto* number = item.as_floating_point()) {
      phrase.text = fmt::to_string(number->get());
    } else if (const auto* truth = item.as_boolean()) {
      phrase.text = fmt::to_string(truth->get());
    } else {
      phrase.refuse(fmt::format("expected text, a number, true or false for {:?}", name.str()));
    }
  }
  return all;
}

}  // namespace tickwire::lab
