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
    const auto found = patches_.find(pack(key));
    return found == patches_.end() ? detail::Words{} : found->second;
  }

  void store(PatchKey key, detail::Words words) override {
    patches_[pack(key)].assign(words.begin(), words.end());
  }

  [[nodiscard]] std::size_t size() const { return patches_.size(); }
  [[nodiscard]] bool empty() const { return patches_.empty(); }
  void clear() { patches_.clear(); }

 private:
  static std::uint64_t pack(PatchKey key) {
    return std::uint64_t{key.space} << 32 | std::uint64_t{static_cast<std::uint16_t>(key.x)} << 16 |
           static_cast<std::uint16_t>(key.y);
  }

  std::unordered_map<std::uint64_t, std::vector<detail::Word>> patches_;
};

}  // namespace tickwire
