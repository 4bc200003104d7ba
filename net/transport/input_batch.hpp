// Holds the datagrams that a server has read, so that each connection's can be handled together,
// and different connections on different threads.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "net/transport/transport.hpp"

namespace tickwire {

class InputBatch {
 public:
  /// An event that has to wait for the caller's thread.
  struct DeferredEvent {
    TransportEvent event;
    std::vector<std::byte> bytes;
  };

  /// The work for one connection. Only one thread at a time may use it.
  struct Job {
    PeerId peer = 0;
    /// A range of `by_peer_`.
    std::size_t first = 0;
    std::size_t end = 0;
    std::vector<DeferredEvent> deferred{};
  };

  /// Copies the bytes. A datagram with no `peer` belongs to no job.
  void add(const Datagram& datagram, std::optional<PeerId> peer) {
    if (peer) by_peer_.push_back(*peer << index_bits | entries_.size());
    entries_.push_back({datagram.route, datagram.arrived, bytes_.size(), datagram.bytes.size()});
    bytes_.insert(bytes_.end(), datagram.bytes.begin(), datagram.bytes.end());
  }

  [[nodiscard]] bool full() const { return entries_.size() == max_datagrams; }

  /// Call once, after the last `add`. The jobs are in order of peer.
  std::span<Job> make_jobs() {
    std::ranges::sort(by_peer_);
    for (std::size_t i = 0; i < by_peer_.size(); ++i) {
      const PeerId peer = by_peer_[i] >> index_bits;
      if (jobs_.empty() || jobs_.back().peer != peer) jobs_.push_back({peer, i});
      jobs_.back().end = i + 1;
    }
    return jobs_;
  }

  /// Offers `handle` the job's datagrams in order, until it returns false.
  template <typename Handle>
  void run(const Job& job, Handle handle) {
    for (std::size_t i = job.first; i < job.end; ++i) {
      Entry& entry = entries_[by_peer_[i] % max_datagrams];
      if (!handle(datagram_of(entry))) return;
      entry.handled = true;
    }
  }

  /// Passes on every deferred event, and then every datagram that no job has handled. If either
  /// function throws, the rest stays for the next call.
  template <typename HandleEvent, typename HandleDatagram>
  void finish(HandleEvent handle_event, HandleDatagram handle_datagram) {
    for (; next_job_ < jobs_.size(); ++next_job_, next_event_ = 0) {
      for (auto& deferred = jobs_[next_job_].deferred; next_event_ < deferred.size();) {
        auto& [event, bytes] = deferred[next_event_++];
        event.bytes = bytes;
        handle_event(event);
      }
    }
    while (next_entry_ < entries_.size()) {
      const Entry& entry = entries_[next_entry_++];
      if (!entry.handled) handle_datagram(datagram_of(entry));
    }

    entries_.clear();
    bytes_.clear();
    by_peer_.clear();
    jobs_.clear();
    next_job_ = next_entry_ = 0;
  }

 private:
  // Few enough to stay in the cache from being read until being handled.
  static constexpr int index_bits = 11;
  static constexpr std::size_t max_datagrams = 1 << index_bits;

  struct Entry {
    Route route;
    Time arrived;
    std::size_t offset = 0;
    std::size_t size = 0;
    bool handled = false;
  };

  [[nodiscard]] Datagram datagram_of(const Entry& entry) const {
    return {entry.route, Bytes{bytes_}.subspan(entry.offset, entry.size), entry.arrived};
  }

  std::vector<Entry> entries_;
  std::vector<std::byte> bytes_;
  /// A peer in the high bits, and an index into `entries_` in the low ones.
  std::vector<std::uint32_t> by_peer_;
  std::vector<Job> jobs_;
  /// How far `finish` has come.
  std::size_t next_job_ = 0;
  std::size_t next_event_ = 0;
  std::size_t next_entry_ = 0;
};

}  // namespace tickwire
