// Help text shared by the programs that take --link.
#pragma once

#include <ostream>
#include <string>
#include <vector>

namespace cli {

/// The part of --help that explains the LINK syntax and lists the profiles.
std::string link_help();

/// Prints what `tickwire::link_notes` returned, a line for each note.
void print_link_notes(std::ostream& out, const std::vector<std::string>& notes);

}  // namespace cli
