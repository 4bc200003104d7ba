#include "world/rules/wall_time.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "net/base/user_text.hpp"

namespace cubes {
namespace {

struct TimeUnit {
  std::string_view plural;
  std::chrono::seconds length;
};

constexpr auto time_units = std::to_array<TimeUnit>({{"days", std::chrono::days{1}},
                                                     {"hours", std::chrono::hours{1}},
                                                     {"minutes", std::chrono::minutes{1}},
                                                     {"seconds", std::chrono::seconds{1}}});

}  // namespace

std::optional<std::chrono::seconds> parse_period(std::string_view text) {
  const std::size_t digits = std::min(text.find_first_not_of("0123456789"), text.size());
  const auto count = tickwire::parse_integer<int>(text.substr(0, digits));
  const std::string_view word = tickwire::trim_user_text(text.substr(digits));
  if (!count || *count == 0 || word.empty()) return std::nullopt;

  for (const auto& [plural, length] : time_units) {
    if (plural.starts_with(word) && *count * length <= max_period) return *count * length;
  }
  return std::nullopt;
}

std::string describe_period(std::chrono::seconds period) {
  for (const auto& [plural, length] : time_units) {
    // The margin keeps a ban of 2 hours from showing as 120 minutes a second later.
    if (period + length / 60 < 2 * length) continue;
    return fmt::format("{} {}", (period + length / 2) / length, plural);
  }
  return "1 second";
}

}  // namespace cubes
