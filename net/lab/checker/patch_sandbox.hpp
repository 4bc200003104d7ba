// Lets `move` run without changing the world, and copies the patches that it reads for a later
// replay.
#pragma once

#include <map>
#include <vector>

#include "tickwire/detail/records.hpp"

namespace tickwire::lab {

using PatchCopies = std::map<PatchKey, std::vector<detail::Word>>;

class PatchSandbox final : public detail::Patches {
 public:
  /// A patch that is missing from `seen` is copied there from `world`, unless `world` is null.
  PatchSandbox(PatchCopies& seen, const detail::Patches* world) : seen_{seen}, world_{world} {}

  [[nodiscard]] detail::Words find(PatchKey key) const override {
    if (const auto edited = edits.find(key); edited != edits.end()) return edited->second;

    const auto [copy, is_new] = seen_.try_emplace(key);
    if (is_new && world_ != nullptr) {
      const detail::Words words = world_->find(key);
      copy->second.assign(words.begin(), words.end());
    }
    return copy->second;
  }

  void store(PatchKey key, detail::Words words) override {
    edits[key].assign(words.begin(), words.end());
  }

  PatchCopies edits;

 private:
  PatchCopies& seen_;
  const detail::Patches* world_;
};

}  // namespace tickwire::lab
