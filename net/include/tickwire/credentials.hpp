// Keys and passwords, and the files that store them. Any thread may call these functions.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "tickwire/types.hpp"

namespace tickwire {

/// The public key that a server sees when a client joins with `key`.
PublicKey public_key(const SecretKey& key);

/// Reads a client's or a server's key file. If the file is missing, creates it with a new key,
/// readable only by its owner. Programs that create the file at the same time get the same key. If
/// the file cannot be read, throws Error and leaves it unchanged.
SecretKey load_or_create_key(const std::filesystem::path& file);

/// Returns a fingerprint that a user typed in the form that `Server::fingerprint` has, so that the
/// two can be compared. Letter case, spaces, colons and hyphens are ignored. Throws UsageError.
std::string parse_fingerprint(std::string_view text);

/// Returns the file's single line, without any byte order mark or surrounding whitespace. Throws
/// UsageError.
std::string read_password_file(const std::filesystem::path& file);

}  // namespace tickwire
