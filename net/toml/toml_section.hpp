// One table of a TOML file, read strictly: each error names the line and what was expected.
#pragma once

#include <cstdint>
#include <filesystem>
#include <initializer_list>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "tickwire/scenario.hpp"

namespace tickwire::lab {

/// Every getter is empty for a key that is absent, and throws UsageError for a wrong value.
class TomlSection {
 public:
  static TomlSection read(const std::filesystem::path& file);
  /// `name` stands for the file in an error.
  static TomlSection parse(std::string_view text, const std::string& name);

  /// Refuses any other key. `place` is what the error calls this table.
  void allow(std::string_view place, std::span<const std::string_view> keys) const;
  void allow(std::string_view place, std::initializer_list<std::string_view> keys) const {
    allow(place, std::span{keys.begin(), keys.size()});
  }

  /// At the key's line, or the table's if it has no such key.
  [[noreturn]] void refuse(std::string_view key, std::string_view why) const;

  [[nodiscard]] std::optional<Phrase> text(std::string_view key) const;
  /// One text, or a list of them.
  [[nodiscard]] std::vector<Phrase> texts(std::string_view key) const;
  [[nodiscard]] std::optional<bool> flag(std::string_view key) const;
  [[nodiscard]] std::optional<std::int64_t> whole(std::string_view key, std::int64_t least,
                                                  std::int64_t most) const;
  [[nodiscard]] std::optional<Duration> seconds(std::string_view key, Duration least,
                                                Duration most) const;

  /// The tables written as [[key]].
  [[nodiscard]] std::vector<TomlSection> sections(std::string_view key, std::size_t most) const;
  /// The table written as [key], with each value spelt out.
  [[nodiscard]] std::map<std::string, Phrase> phrases(std::string_view key) const;

 private:
  struct Source;
  explicit TomlSection(std::shared_ptr<const Source> source) : source_{std::move(source)} {}

  std::shared_ptr<const Source> source_;
};

}  // namespace tickwire::lab
