#pragma once

#include <string>

namespace cli {

/// The part of --help that says what a LINK is.
std::string link_help();

}  // namespace cli
