#include "world/rules/players/player_key.hpp"

#include <kj/encoding.h>

#include <algorithm>

#include "net/base/user_text.hpp"

namespace cubes {

std::string key_text(const PlayerKey& key) {
  return kj::encodeHex({key.data(), key.size()}).cStr();
}

std::string short_key(const PlayerKey& key) {
  return "key " + key_text(key).substr(0, 8);
}

std::optional<PlayerKey> parse_key(std::string_view text) {
  text = tickwire::trim_user_text(text);
  const auto bytes = kj::decodeHex({text.data(), text.size()});
  PlayerKey key{};
  if (bytes.hadErrors || bytes.size() != key.size()) return std::nullopt;

  std::ranges::copy(bytes.begin(), bytes.end(), key.begin());
  return key;
}

}  // namespace cubes
