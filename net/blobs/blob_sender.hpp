// The server's side of blob transfers to one client: sends the chunks of one blob at a time, and
// resends those that are lost.
//
// Chunks bypass ENet. On its reliable channel they would hold up messages, and an unreliable
// channel drops whatever arrives out of order.
#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <set>
#include <vector>

#include "net/blobs/blob_window.hpp"
#include "net/blobs/chunks.hpp"
#include "net/wire/packing.hpp"

namespace tickwire {

/// Throws std::length_error if the blob or its name is too long.
void check_blob_size(const Blob& blob);

class BlobSender {
 public:
  /// `finished` is how many blobs the session has had before.
  explicit BlobSender(std::uint32_t finished) : number_{finished} {}

  /// Returns false if too many are waiting.
  bool push(std::shared_ptr<const Blob> blob);

  /// The bytes a second that it could send now, if no other client needed any.
  [[nodiscard]] double demand() const;

  /// Call once per tick, which lasts `tick`.
  void send(Time now, Duration tick, double max_bytes_per_second,
            const std::function<void(Bytes)>& transmit);

  /// Throws BadMessage.
  void on_acknowledgement(wire::BlobAck::Reader ack, Time now);

  /// The number of the blob that is being sent, or else of the last one.
  [[nodiscard]] std::uint32_t number() const { return number_; }
  [[nodiscard]] std::size_t waiting() const { return blobs_.size(); }
  [[nodiscard]] std::size_t backlog_bytes() const { return backlog_bytes_; }

 private:
  struct Transmission {
    std::uint32_t index = 0;
    Time sent;
  };

  void start_blob();
  /// In chunks a second.
  [[nodiscard]] double window_rate() const;
  [[nodiscard]] Bytes chunk_data(std::uint32_t index) const;
  std::optional<std::uint32_t> take_next_chunk();
  void acknowledge(std::uint32_t index);
  /// Removes from `in_flight_` what has arrived, and what is lost because it was sent too long ago.
  void settle(Time lost_before);

  std::deque<std::shared_ptr<const Blob>> blobs_;
  std::uint32_t number_;
  std::size_t backlog_bytes_ = 0;

  /// These describe the first of `blobs_`.
  std::vector<bool> acknowledged_;
  std::uint32_t first_missing_ = 0;
  std::uint32_t first_unsent_ = 0;
  /// Oldest first.
  std::vector<Transmission> in_flight_;
  std::set<std::uint32_t> lost_;

  BlobWindow window_;
  /// A token bucket, in chunks, which spreads a window over its round trip.
  double tokens_ = 1;
  Time last_acknowledgement_ = Time::min();
  /// The first difference of the two clocks, so that later ones are small numbers that do not wrap.
  std::optional<std::uint32_t> clock_offset_ms_;
};

}  // namespace tickwire
