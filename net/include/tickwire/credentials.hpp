// What a client shows to get in, and the files that hold it. Any thread may call these.
#pragma once

#include <filesystem>
#include <string>

#include "tickwire/types.hpp"

namespace tickwire {

/// What a server learns of a client that holds `key`.
PublicKey public_key(const SecretKey& key);

/// Makes the file, for its owner's eyes alone, if there is none. Programs that do so at the same
/// moment get the same key. Throws Error, and leaves the file as it is, if it cannot be read.
SecretKey load_or_create_key(const std::filesystem::path& file);

/// The file's one line, without a byte order mark or the blanks around it. Throws UsageError.
std::string read_password_file(const std::filesystem::path& file);

}  // namespace tickwire
