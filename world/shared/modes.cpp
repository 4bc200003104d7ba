#include "world/shared/modes.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace cubes {

std::optional<Mode> find_mode(std::string_view name) {
  const auto found = std::ranges::find(modes, name, &ModeInfo::name);
  return found == modes.end() ? std::nullopt : std::optional{found->mode};
}

std::vector<std::string> mode_names() {
  std::vector<std::string> names;
  names.reserve(modes.size());
  for (const ModeInfo& info : modes) names.emplace_back(info.name);
  return names;
}

std::string describe_modes() {
  std::string text;
  for (const ModeInfo& info : modes) {
    text += fmt::format("{}{} is {}", text.empty() ? "" : "; ", info.name, info.summary);
  }
  return text;
}

}  // namespace cubes
