// A hash map from PatchKey to a patch's words.
#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <random>
#include <unordered_map>
#include <vector>

#include "tickwire/detail/records.hpp"

namespace tickwire {

/// A server or a replay chooses the patches' keys, and could put them all in one bucket of a hash
/// that it knows.
class RandomisedHash {
 public:
  std::size_t operator()(std::uint64_t key) const noexcept { return key * multiplier_ >> 32; }

 private:
  static std::uint64_t random_odd_number() {
    static const std::uint64_t number = [] {
      std::random_device random;
      return std::uint64_t{random()} << 32 | random() | 1;
    }();
    return number;
  }

  std::uint64_t multiplier_ = random_odd_number();
};

/// All patches have the same width, and are stored contiguously. Each block of 4 by 4 patches
/// shares one hash table entry, which keeps the table small enough to stay in the CPU cache.
class PatchMap : public detail::Patches {
 public:
  PatchMap() = default;
  PatchMap(const PatchMap&) = delete;
  PatchMap& operator=(const PatchMap&) = delete;

  /// Valid until the next `store`.
  [[nodiscard]] detail::Words find(PatchKey key) const override {
    if (key != last_key_) {
      last_key_ = key;
      last_found_ = find_uncached(key);
    }
    return last_found_;
  }

  /// Unlike `find`, several threads may call this at once.
  [[nodiscard]] detail::Words find_uncached(PatchKey key) const {
    const auto block = blocks_.find(block_of(key));
    const std::size_t number = block == blocks_.end() ? 0 : block->second[index_in_block(key)];
    return number == 0 ? detail::Words{} : detail::Words{row(number), width_};
  }

  void store(PatchKey key, detail::Words words) override {
    width_ = words.size();
    std::uint32_t& number = blocks_[block_of(key)][index_in_block(key)];
    if (number == 0) {
      keys_.push_back(key);
      number = keys_.size();
      words_.resize(keys_.size() * width_);
    }
    std::ranges::copy(words, words_.data() + (number - 1) * width_);
    last_key_.reset();
  }

  [[nodiscard]] std::size_t size() const { return keys_.size(); }
  [[nodiscard]] bool empty() const { return keys_.empty(); }

  [[nodiscard]] std::vector<PatchKey> sorted_keys() const {
    std::vector<PatchKey> keys = keys_;
    std::ranges::sort(keys);
    return keys;
  }

 private:
  static constexpr std::size_t block_side = 4;
  /// Each patch's row in `words_`, counting from 1. 0 means that there is no patch.
  using Block = std::array<std::uint32_t, block_side * block_side>;

  static std::uint64_t block_of(PatchKey key) {
    return std::uint64_t{key.space} << 32 | static_cast<std::uint16_t>(key.x) / block_side << 16 |
           static_cast<std::uint16_t>(key.y) / block_side;
  }
  static std::size_t index_in_block(PatchKey key) {
    return static_cast<std::uint16_t>(key.x) % block_side * block_side +
           static_cast<std::uint16_t>(key.y) % block_side;
  }
  [[nodiscard]] const detail::Word* row(std::size_t number) const {
    return words_.data() + (number - 1) * width_;
  }

  std::unordered_map<std::uint64_t, Block, RandomisedHash> blocks_;
  std::vector<PatchKey> keys_;
  std::size_t width_ = 0;
  std::vector<detail::Word> words_;
  /// Caches the last lookup, since a player stays on one patch for hundreds of moves.
  mutable std::optional<PatchKey> last_key_;
  mutable detail::Words last_found_;
};

}  // namespace tickwire
