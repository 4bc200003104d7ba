// Reads and changes the text files in the user's folder, which several windows may share.
#pragma once

#include <filesystem>
#include <functional>
#include <string>

namespace client {

// These functions throw tickwire::Error with only the cause, so the caller must add the path.

/// Empty if the file is missing. It may have at most 1 MiB.
std::string read_user_file(const std::filesystem::path& file);

void require_writable(const std::filesystem::path& file);

/// Replaces the file's text with what `edit` makes of it. No other window can change the file in
/// between, and a crash or a full disk leaves the old file intact.
void edit_user_file(const std::filesystem::path& file,
                    const std::function<std::string(const std::string&)>& edit);

}  // namespace client
