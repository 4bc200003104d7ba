#pragma once

#include <filesystem>

#include "tickwire/client_types.hpp"

namespace client {

/// Writes the measured link as a scenario in the working folder, or in the home folder if that one
/// is not writable. Never replaces a file. Throws tickwire::Error.
std::filesystem::path save_capture(const tickwire::LinkHistory& history);

}  // namespace client
