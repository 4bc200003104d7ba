#include "cli/link_help.hpp"

#include <fmt/format.h>

#include "tickwire/link.hpp"

namespace cli {

std::string link_help() {
  std::string text =
      "A LINK is a profile from the list below, tc netem options, or a profile followed by\n"
      "options. The options are: delay TIME [JITTER], loss P%, loss gemodel P% [R%],\n"
      "duplicate P%, reorder P%, rate RATE, limit PACKETS.\n";
  for (const tickwire::LinkProfile& profile : tickwire::link_profiles()) {
    text += fmt::format("  {:<9} {}\n", profile.name, profile.words);
  }
  return text;
}

}  // namespace cli
