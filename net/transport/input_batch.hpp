// Holds the datagrams that a server has read, so that each connection's can be handled together,
// and different connections on different threads.
#pragma once

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "net/transport/transport.hpp"

namespace tickwire {

class InputBatch {
 public:
  /// An event that has to wait for the caller's thread, with a copy of its bytes.
  struct DeferredEvent {
    TransportEvent event;
    std::vector<std::byte> bytes;
  };

  /// The datagrams of one connection. Only one thread at a time may run a job.
  struct Job {
    PeerId peer = 0;
    /// A range of `by_peer_`.
    std::size_t first = 0;
    std::size_t end = 0;
  };

  /// Copies the bytes. A datagram with no `peer` belongs to no job.
  void add(const Datagram& datagram, std::optional<PeerId> peer) {
    if (peer) by_peer_.push_back(*peer * max_datagrams + entries_.size());
    entries_.push_back({datagram.route, datagram.arrived, bytes_.size(), datagram.bytes.size()});
    bytes_.insert(bytes_.end(), datagram.bytes.begin(), datagram.bytes.end());
  }

  [[nodiscard]] bool full() const { return entries_.size() == max_datagrams; }

  /// Call once, after the last `add`. The jobs are in order of peer.
  std::span<const Job> make_jobs() {
    std::ranges::sort(by_peer_);
    for (std::size_t i = 0; i < by_peer_.size(); ++i) {
      const PeerId peer = by_peer_[i] / max_datagrams;
      if (jobs_.empty() || jobs_.back().peer != peer) jobs_.push_back({peer, i});
      jobs_.back().end = i + 1;
    }
    return jobs_;
  }

  /// Calls `handle(datagram, deferred)` for the job's datagrams in order, until it returns false.
  /// It may append events to `deferred`.
  template <typename Handle>
  void run(const Job& job, Handle handle) {
    for (std::size_t i = job.first; i < job.end; ++i) {
      Entry& entry = entries_[by_peer_[i] % max_datagrams];
      if (!handle(datagram_of(entry), entry.deferred)) return;
      entry.handled = true;
    }
  }

  /// Passes on the deferred events and the datagrams that no job has handled, in order of arrival.
  /// If either function throws, the rest stays for the next call.
  template <typename HandleEvent, typename HandleDatagram>
  void finish(HandleEvent handle_event, HandleDatagram handle_datagram) {
    for (; next_entry_ < entries_.size(); ++next_entry_, next_event_ = 0) {
      Entry& entry = entries_[next_entry_];
      if (!std::exchange(entry.handled, true)) handle_datagram(datagram_of(entry));
      while (next_event_ < entry.deferred.size()) {
        auto& [event, bytes] = entry.deferred[next_event_++];
        event.bytes = bytes;
        handle_event(event);
      }
    }

    entries_.clear();
    bytes_.clear();
    by_peer_.clear();
    jobs_.clear();
    next_entry_ = 0;
  }

 private:
  // Few enough to stay in the cache from being read until being handled.
  static constexpr std::size_t max_datagrams = 2048;

  struct Entry {
    Route route;
    Time arrived;
    std::size_t offset = 0;
    std::size_t size = 0;
    bool handled = false;
    std::vector<DeferredEvent> deferred{};
  };

  [[nodiscard]] Datagram datagram_of(const Entry& entry) const {
    return {entry.route, Bytes{bytes_}.subspan(entry.offset, entry.size), entry.arrived};
  }

  std::vector<Entry> entries_;
  std::vector<std::byte> bytes_;
  /// Each is a peer times `max_datagrams`, plus an index into `entries_`.
  std::vector<std::uint32_t> by_peer_;
  std::vector<Job> jobs_;
  /// How far `finish` has come.
  std::size_t next_entry_ = 0;
  std::size_t next_event_ = 0;
};

}  // namespace tickwire
