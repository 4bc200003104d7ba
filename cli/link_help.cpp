#include "cli/link_help.hpp"

#include <fmt/format.h>

#include "tickwire/link.hpp"

namespace cli {

std::string link_help() {
  std::string text =
      "A LINK is a profile from the list below, tc netem options, a profile followed by options,\n"
      "or a whole tc command. The options are:\n"
      "    delay TIME [JITTER [CORRELATION]]    distribution uniform|normal|pareto|paretonormal\n"
      "    loss P% [CORRELATION]                loss gemodel P% [R% [1-H% [1-K%]]]\n"
      "    corrupt P% [CORRELATION]             loss state P13% [P31% [P32% [P23% [P14%]]]]\n"
      "    duplicate P% [CORRELATION]           reorder P% [CORRELATION] [gap DISTANCE]\n"
      "    limit PACKETS    seed N              rate RATE [OVERHEAD [CELLSIZE [CELLOVERHEAD]]]\n"
      "The profiles are:\n";
  for (const tickwire::LinkProfile& profile : tickwire::link_profiles()) {
    text += fmt::format("  {:<9} {}\n", profile.name, profile.words);
  }
  return text;
}

void print_link_notes(std::ostream& out, const std::vector<std::string>& notes) {
  for (const std::string& note : notes) out << "note: " << note << '\n' << std::flush;
}

}  // namespace cli
