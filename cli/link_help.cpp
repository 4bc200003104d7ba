#include "cli/link_help.hpp"

#include <fmt/format.h>

#include "tickwire/link.hpp"

namespace cli {

std::string link_help() {
  std::string text =
      "A LINK is a profile, words of tc netem, or a profile and then words: delay TIME [JITTER],\n"
      "loss P%, loss gemodel P% [R%], duplicate P%, reorder P%, rate RATE, limit PACKETS.\n";
  for (const tickwire::LinkProfile& profile : tickwire::link_profiles()) {
    text += fmt::format("  {:<9} {}\n", profile.name, profile.words);
  }
  return text;
}

}  // namespace cli
