// A platform whose random secrets are one repeated byte, so that recorded proofs are valid again.
#pragma once

#include <algorithm>

#include "net/testing/forwarding_platform.hpp"

namespace tickwire::testing {

struct FixedSecretPlatform final : ForwardingPlatform {
  using ForwardingPlatform::ForwardingPlatform;

  void fill_secret(std::span<std::byte> out) override { std::ranges::fill(out, std::byte{7}); }
};

}  // namespace tickwire::testing
