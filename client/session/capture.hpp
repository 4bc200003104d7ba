// Saves the measured network conditions as a scenario that tickwire-sim can replay.
#pragma once

#include <filesystem>

#include "tickwire/client_types.hpp"

namespace client {

/// Writes to the working folder, or to the home folder if the working folder is not writable, and
/// returns the file's path. Never replaces a file. Throws tickwire::Error.
std::filesystem::path save_capture(const tickwire::LinkHistory& history);

}  // namespace client
