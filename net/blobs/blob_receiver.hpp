// The client's side of blob transfers: assembles one blob at a time, and acknowledges its chunks.
#pragma once

#include <optional>
#include <vector>

#include "net/blobs/chunks.hpp"
#include "session.capnp.h"
#include "tickwire/client_types.hpp"

namespace tickwire {

class BlobReceiver {
 public:
  /// Throws BadMessage.
  void on_chunk(wire::BlobChunk::Reader chunk, Time arrived);

  /// Whether a chunk has arrived since the last `write_acknowledgement`.
  [[nodiscard]] bool must_acknowledge() const { return newest_.has_value(); }
  void write_acknowledgement(wire::BlobAck::Builder ack);

  std::optional<Blob> take();
  [[nodiscard]] std::optional<BlobProgress> progress() const;

 private:
  struct Arrival {
    std::uint32_t sent_ms = 0;
    std::uint32_t arrived_ms = 0;
  };

  void start(wire::BlobChunk::Reader first);
  void store(std::uint32_t index, capnp::Data::Reader data);

  /// The number of the last blob that was started. They count from 1.
  std::uint32_t number_ = 0;
  /// Empty once it has been taken.
  std::optional<Blob> blob_;
  std::vector<bool> received_;
  std::size_t received_bytes_ = 0;
  std::uint32_t first_missing_ = 0;
  /// No chunk from this one on has arrived.
  std::uint32_t received_end_ = 0;
  /// Of the chunks that are not yet acknowledged, the one that was sent last.
  std::optional<Arrival> newest_;
};

}  // namespace tickwire
