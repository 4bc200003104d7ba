// Patches by key.
#pragma once

#include <algorithm>
#include <optional>
#include <unordered_map>
#include <vector>

#include "tickwire/detail/records.hpp"

namespace tickwire {

class PatchMap : public detail::Patches {
 public:
  PatchMap() = default;
  PatchMap(const PatchMap&) = delete;
  PatchMap& operator=(const PatchMap&) = delete;

  [[nodiscard]] detail::Words find(PatchKey key) const override {
    if (key != last_key_) {
      const auto found = patches_.find(key);
      last_key_ = key;
      last_found_ = found == patches_.end() ? detail::Words{} : found->second;
    }
    return last_found_;
  }

  void store(PatchKey key, detail::Words words) override {
    patches_[key].assign(words.begin(), words.end());
    last_key_.reset();
  }

  [[nodiscard]] std::size_t size() const { return patches_.size(); }
  [[nodiscard]] bool empty() const { return patches_.empty(); }

  [[nodiscard]] std::vector<PatchKey> sorted_keys() const {
    std::vector<PatchKey> keys;
    keys.reserve(patches_.size());
    for (const auto& [key, words] : patches_) keys.push_back(key);
    std::ranges::sort(keys);
    return keys;
  }

 private:
  struct Hash {
    std::size_t operator()(PatchKey key) const noexcept {
      return std::size_t{key.space} << 32 | std::size_t{static_cast<std::uint16_t>(key.x)} << 16 |
             static_cast<std::uint16_t>(key.y);
    }
  };

  std::unordered_map<PatchKey, std::vector<detail::Word>, Hash> patches_;
  /// A player stands on one patch for hundreds of moves.
  mutable std::optional<PatchKey> last_key_;
  mutable detail::Words last_found_;
};

}  // namespace tickwire
