// Patches by key.
#pragma once

#include <algorithm>
#include <unordered_map>
#include <vector>

#include "tickwire/detail/records.hpp"

namespace tickwire {

class PatchMap : public detail::Patches {
 public:
  [[nodiscard]] detail::Words find(PatchKey key) const override {
    const auto found = patches_.find(key);
    return found == patches_.end() ? detail::Words{} : found->second;
  }

  void store(PatchKey key, detail::Words words) override {
    patches_[key].assign(words.begin(), words.end());
  }

  [[nodiscard]] std::size_t size() const { return patches_.size(); }
  [[nodiscard]] bool empty() const { return patches_.empty(); }
  void clear() { patches_.clear(); }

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
};

}  // namespace tickwire
