#include "world/rules/modes/match_settings.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "net/base/user_text.hpp"
#include "tickwire/types.hpp"

namespace cubes {
namespace {

int parse_limit(std::string_view value, int max) {
  const int limit = tickwire::parse_integer<int>(value).value_or(-1);
  if (limit < 0 || limit > max) {
    throw tickwire::UsageError{fmt::format("expected a whole number from 0 to {}, not {}", max,
                                           tickwire::quote_user_text(value))};
  }
  return limit;
}

void set_teams(MatchSettings& settings, std::string_view value) {
  if (value != "0" && value != "2") {
    throw tickwire::UsageError{
        fmt::format("expected 0 or 2 teams, not {}", tickwire::quote_user_text(value))};
  }
  settings.teams = value == "2";
}

void set_score_limit(MatchSettings& settings, std::string_view value) {
  settings.score_limit = parse_limit(value, max_score_limit);
}

void set_time_limit(MatchSettings& settings, std::string_view value) {
  settings.time_limit_seconds = parse_limit(value, max_time_limit_seconds);
}

}  // namespace

const std::array<MatchOption, 3> match_options{{
    {"teams", "0|2=0", "Arena: 2 for two teams, or 0 for every player for themselves", set_teams},
    {"score-limit", "POINTS=20",
     "Arena and ball: the kills or goals that win a match; 0 for no limit", set_score_limit},
    {"time-limit", "SECONDS=300", "Arena and ball: the length of a match; 0 for no limit",
     set_time_limit},
}};

const MatchOption* find_match_option(std::string_view name) {
  const auto found = std::ranges::find(match_options, name, &MatchOption::name);
  return found == match_options.end() ? nullptr : &*found;
}

}  // namespace cubes
