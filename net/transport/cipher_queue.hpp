// Holds datagrams while worker threads encrypt or decrypt them.
#pragma once

#include <optional>
#include <vector>

#include "net/platform/platform.hpp"
#include "net/platform/worker_pool.hpp"

namespace tickwire {

/// `Cipher` is what a worker needs to encrypt or decrypt one datagram.
template <typename Cipher>
class CipherQueue {
 public:
  struct Entry {
    Route route;
    Time arrived;
    /// Empty for a datagram that needs no work.
    std::optional<Cipher> cipher;
    std::size_t offset = 0;
    std::size_t size = 0;
  };

  /// Copies the bytes.
  void add(const Datagram& datagram, std::optional<Cipher> cipher) {
    bytes_.insert(bytes_.end(), datagram.bytes.begin(), datagram.bytes.end());
    entries_.push_back({datagram.route, datagram.arrived, std::move(cipher),
                        bytes_.size() - datagram.bytes.size(), datagram.bytes.size()});
  }

  [[nodiscard]] std::size_t size() const { return entries_.size() - taken_; }

  /// Runs each entry's cipher on any thread, and calls `use(datagram, cipher)` in order on this
  /// one. If `use` throws, the later entries stay for the next call.
  template <typename Use>
  void drain(WorkerPool& workers, Use use) {
    const std::span entries = std::span{entries_}.subspan(taken_);
    workers.run(
        entries.size(),
        [&](std::size_t index) {
          Entry& entry = entries[index];
          if (entry.cipher) entry.cipher->run(bytes_of(entry));
        },
        [&](std::size_t index) {
          const Entry& entry = entries[index];
          ++taken_;
          use(Datagram{entry.route, bytes_of(entry), entry.arrived}, entry.cipher);
        });

    entries_.clear();
    bytes_.clear();
    taken_ = 0;
  }

 private:
  std::span<std::byte> bytes_of(const Entry& entry) {
    return std::span{bytes_}.subspan(entry.offset, entry.size);
  }

  std::vector<Entry> entries_;
  std::vector<std::byte> bytes_;
  std::size_t taken_ = 0;
};

}  // namespace tickwire
