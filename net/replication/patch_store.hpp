// The server's patches, with a log of recent edits.
#pragma once

#include <deque>

#include "net/replication/patch_map.hpp"

namespace tickwire {

class PatchStore final : public PatchMap {
 public:
  void store(PatchKey key, detail::Words words) override {
    if (std::ranges::equal(find(key), words)) return;
    PatchMap::store(key, words);

    if (log_.size() == max_log) log_.pop_front();
    log_.push_back(key);
    ++edit_count_;
  }

  [[nodiscard]] std::uint64_t edit_count() const { return edit_count_; }

  /// Calls `visit(key)` for each edit made since `edit_count()` returned `seen`. Returns false,
  /// with no calls, if the log no longer holds all of those edits.
  template <typename Visit>
  [[nodiscard]] bool edits_since(std::uint64_t seen, Visit visit) const {
    const std::uint64_t missed = edit_count_ - seen;
    if (missed > log_.size()) return false;
    std::for_each(log_.end() - static_cast<std::ptrdiff_t>(missed), log_.end(), visit);
    return true;
  }

 private:
  static constexpr std::size_t max_log = 2048;

  std::deque<PatchKey> log_;
  std::uint64_t edit_count_ = 0;
};

}  // namespace tickwire
