// Bytes as hexadecimal text, for test vectors.
#pragma once

#include <kj/encoding.h>

#include <algorithm>
#include <string>
#include <vector>

#include "net/auth/secrets.hpp"

namespace tickwire::testing {

inline std::vector<std::byte> from_hex(std::string_view digits) {
  const auto decoded = kj::decodeHex({digits.data(), digits.size()});
  const Bytes bytes = tickwire::bytes_of(decoded);
  return {bytes.begin(), bytes.end()};
}

inline Secret<32> secret_from_hex(std::string_view digits) {
  Secret<32> secret{};
  std::ranges::copy(from_hex(digits), reinterpret_cast<std::byte*>(secret.data()));
  return secret;
}

template <typename Range>
std::string to_hex(const Range& range) {
  const Bytes bytes = tickwire::bytes_of(range);
  return kj::encodeHex({to_sodium(bytes.data()), bytes.size()}).cStr();
}

}  // namespace tickwire::testing
