#include "net/auth/secrets.hpp"

#include <sodium.h>

namespace tickwire {

void init_sodium() {
  static const bool initialised = sodium_init() >= 0;
  if (!initialised) throw Error{"libsodium cannot start"};
}

void wipe(void* memory, std::size_t bytes) {
  sodium_memzero(memory, bytes);
}

bool equal_in_constant_time(Bytes one, Bytes other) {
  return one.size() == other.size() && sodium_memcmp(one.data(), other.data(), one.size()) == 0;
}

}  // namespace tickwire
