// The text by which people and programs recognise a server's key.
#pragma once

#include <string>

#include "net/secure/noise.hpp"

namespace tickwire::secure {

/// The first 16 bytes of the key's SHA-256, in eight groups of four hexadecimal digits.
std::string fingerprint(const noise::DhKey& key);

}  // namespace tickwire::secure
