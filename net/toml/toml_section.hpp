// The TOML reader for scenarios, the server's config and the client's settings.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tickwire/scenario.hpp"

namespace tickwire {

/// One table of a TOML file. A getter returns nothing for a missing key. For a wrong value it
/// throws a UsageError that names the file, the line and what was expected.
class TomlSection {
 public:
  using Keys = std::vector<std::string_view>;

  static constexpr std::size_t max_file_bytes = 1 << 20;

  static TomlSection read(const std::filesystem::path& file,
                          std::size_t max_bytes = max_file_bytes);
  /// Errors start with "NAME:LINE", or with "line LINE" if `name` is empty.
  static TomlSection parse(std::string_view text, const std::string& name);

  /// The keys in file order.
  [[nodiscard]] Keys keys() const;
  /// The file and line of the key, or of the table if the key is missing.
  [[nodiscard]] std::string origin(std::string_view key) const;
  [[noreturn]] void refuse(std::string_view key, std::string_view why) const;

  /// Throws for any key that is not in `known`. `place` describes this table, as in "in [[group]]".
  void allow(std::string_view place, const Keys& known) const;
  /// Throws an error that suggests the closest known key, or lists them all if none is close.
  [[noreturn]] void refuse_unknown(std::string_view key, std::string_view place,
                                   const Keys& known) const;

  [[nodiscard]] bool is_text(std::string_view key) const;
  [[nodiscard]] bool is_section(std::string_view key) const;

  [[nodiscard]] std::optional<Phrase> text(std::string_view key) const;
  /// As `text`, but refuses a Windows path whose backslashes were read as escapes.
  [[nodiscard]] std::optional<Phrase> path(std::string_view key) const;
  /// One string, or a list of strings.
  [[nodiscard]] std::vector<Phrase> texts(std::string_view key) const;
  [[nodiscard]] std::optional<bool> flag(std::string_view key) const;
  [[nodiscard]] std::optional<std::int64_t> integer(std::string_view key,
                                                    std::int64_t min = INT64_MIN,
                                                    std::int64_t max = INT64_MAX) const;
  [[nodiscard]] std::optional<double> number(std::string_view key, double min, double max,
                                             std::string_view what = "a number") const;
  [[nodiscard]] std::optional<Duration> seconds(std::string_view key, Duration min,
                                                Duration max) const;

  /// The table written as [key].
  [[nodiscard]] std::optional<TomlSection> section(std::string_view key) const;
  /// The tables written as [[key]].
  [[nodiscard]] std::vector<TomlSection> sections(std::string_view key, std::size_t max) const;
  /// Every value of this table, converted to text.
  [[nodiscard]] std::map<std::string, Phrase> phrases() const;

 private:
  struct Source;
  explicit TomlSection(Source source);

  std::shared_ptr<const Source> source_;
};

}  // namespace tickwire
