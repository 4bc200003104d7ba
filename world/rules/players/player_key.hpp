// A player's public key, and its text form.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "tickwire/types.hpp"

namespace cubes {

/// The client has proved that it holds the secret key.
using PlayerKey = tickwire::PublicKey;

/// 64 hex digits.
std::string key_text(const PlayerKey& key);
/// "key " and the first eight digits, which is enough for a host to tell players apart.
std::string short_key(const PlayerKey& key);
/// Ignores letter case and surrounding whitespace. Empty unless the text is a whole key.
std::optional<PlayerKey> parse_key(std::string_view text);

}  // namespace cubes
