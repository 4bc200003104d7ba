#include "net/auth/ristretto.hpp"

#include <sodium.h>

namespace tickwire {

GroupBytes multiply(const GroupBytes& scalar, Bytes element) {
  GroupBytes product{};
  if (element.size() != product.size()) throw BadMessage{"a token or a proof of the wrong size"};
  if (crypto_scalarmult_ristretto255(product.data(), scalar.data(), to_sodium(element.data())) !=
      0) {
    throw BadMessage{"an impossible password share"};
  }
  return product;
}

GroupBytes element_from_hash(const Secret<64>& hash) {
  GroupBytes element{};
  crypto_core_ristretto255_from_hash(element.data(), hash.data());
  return element;
}

GroupBytes random_scalar(Platform& platform) {
  const auto wide = random_secret<crypto_core_ristretto255_NONREDUCEDSCALARBYTES>(platform);
  GroupBytes scalar{};
  crypto_core_ristretto255_scalar_reduce(scalar.data(), wide.data());
  return scalar;
}

}  // namespace tickwire
