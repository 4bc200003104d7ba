#pragma once

#include <filesystem>
#include <span>

#include "tickwire/client_types.hpp"

namespace client {

/// Writes the measured link as a scenario in the working folder, or in the home folder if that one
/// is not writable. Never replaces a file. Throws tickwire::Error.
std::filesystem::path save_capture(std::span<const tickwire::LinkSample> history);

}  // namespace client
