// Help text shared by the programs that take --link.
#pragma once

#include <string>

namespace cli {

/// The part of --help that explains the LINK syntax and lists the profiles.
std::string link_help();

}  // namespace cli
