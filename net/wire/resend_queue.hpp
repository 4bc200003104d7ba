// Reliable messages, kept until the other side's session acknowledges them.
//
// ENet's reliability ends with its connection, so this queue resends the messages after a resume.
// Sequence numbers are implicit, which lets many clients share one packet.
#pragma once

#include <cstdint>
#include <deque>

#include "net/base/ticks.hpp"
#include "net/transport/transport.hpp"
#include "net/wire/packing.hpp"

namespace tickwire {

class ResendQueue {
 public:
  /// Keep `max_messages` below 32,768, since acknowledgements have 16 bits.
  ResendQueue(std::size_t max_messages, std::size_t max_bytes)
      : max_messages_{max_messages}, max_bytes_{max_bytes} {}

  /// Returns false if the queue is full.
  [[nodiscard]] bool push(const SharedPacket& packet) {
    if (unacknowledged_.size() >= max_messages_ || bytes_ + packet->size() > max_bytes_)
      return false;
    bytes_ += packet->size();
    unacknowledged_.push_back(packet);
    return true;
  }

  void acknowledge(std::uint16_t messages_seen) {
    const std::int64_t seen = unwrap(messages_seen, first_);
    if (seen > sent_count_) throw BadMessage{"an acknowledgement of a message never sent"};
    for (; first_ < seen; ++first_) {
      bytes_ -= unacknowledged_.front()->size();
      unacknowledged_.pop_front();
    }
    next_ = std::max(next_, first_);
  }

  /// Restarts sending for a new connection. Returns the number of the first message to be resent.
  std::uint16_t rewind() {
    next_ = first_;
    return static_cast<std::uint16_t>(first_);
  }

  /// Passes waiting messages to the transport, and stops once it has passed `burst_bytes`. ENet
  /// resends without backing off, so a message is passed only if nothing is in flight, or its first
  /// datagram fits in `window_bytes`.
  void send_pending(Transport& transport, PeerId peer, std::size_t window_bytes,
                    std::size_t burst_bytes = SIZE_MAX) {
    for (std::size_t queued_bytes = 0; !all_sent() && queued_bytes < burst_bytes;) {
      const std::size_t in_flight = transport.unacknowledged_bytes(peer);
      const auto& packet = *unacknowledged_[next_ - first_];
      const std::size_t first_datagram_bytes =
          std::min(packet.size(), max_unreliable_bytes(transport.protocol(peer)));
      if (in_flight > 0 && in_flight + first_datagram_bytes > window_bytes) return;

      transport.send(peer, Channel::reliable, packet);
      queued_bytes += packet.size();
      sent_count_ = std::max(sent_count_, ++next_);
    }
  }

  /// The total size of the unacknowledged messages.
  [[nodiscard]] std::size_t bytes() const { return bytes_; }
  [[nodiscard]] bool all_sent() const { return next_ - first_ == std::ssize(unacknowledged_); }
  /// How many messages have ever been pushed, and whether that many have been sent.
  [[nodiscard]] std::int64_t pushed() const { return first_ + std::ssize(unacknowledged_); }
  [[nodiscard]] bool has_sent(std::int64_t count) const { return next_ >= count; }

 private:
  std::size_t max_messages_;
  std::size_t max_bytes_;
  std::deque<SharedPacket> unacknowledged_;
  std::size_t bytes_ = 0;
  /// The numbers of the oldest unacknowledged message, and of the next message to send.
  std::int64_t first_ = 0;
  std::int64_t next_ = 0;
  std::int64_t sent_count_ = 0;
};

}  // namespace tickwire
