// The settings of matches, and the options by which users set them.
#pragma once

#include <array>
#include <string_view>

namespace cubes {

inline constexpr int max_score_limit = 10'000;
inline constexpr int max_time_limit_seconds = 36'000;

struct MatchSettings {
  /// Two teams, instead of every player for themselves. Ball mode always has teams.
  bool teams = false;
  /// The kills or goals with which a player or a team wins. 0 for no limit.
  int score_limit = 20;
  /// 0 for no limit.
  int time_limit_seconds = 300;

  friend bool operator==(const MatchSettings&, const MatchSettings&) = default;
};

/// A flag, a config key, a scenario key and a word of the console's `restart` all share its name.
struct MatchOption {
  std::string_view name;
  /// For --help: the kind of value, and the default.
  std::string_view placeholder;
  std::string_view help;
  /// Throws tickwire::UsageError, whose message does not name the option.
  void (*set)(MatchSettings& settings, std::string_view value) = nullptr;
};

extern const std::array<MatchOption, 3> match_options;

/// Null if no option has that name.
const MatchOption* find_match_option(std::string_view name);

}  // namespace cubes
