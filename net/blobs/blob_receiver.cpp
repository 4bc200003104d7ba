#include "net/blobs/blob_receiver.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

namespace tickwire {

void BlobReceiver::on_chunk(wire::BlobChunk::Reader chunk, Time arrived) {
  // The next blob is not acknowledged until the game has taken this one, so the server waits.
  if (chunk.getBlob() == number_ + 1 && chunk.getIndex() == 0 && !blob_) start(chunk);
  if (chunk.getBlob() != number_) return;
  store(chunk.getIndex(), chunk.getData());

  if (!newest_ || static_cast<std::int32_t>(chunk.getSentMs() - newest_->sent_ms) > 0) {
    newest_ = Arrival{chunk.getSentMs(), stamp_ms(arrived)};
  }
}

void BlobReceiver::start(wire::BlobChunk::Reader first) {
  const capnp::Data::Reader name = first.getData();
  if (first.getBlobBytes() > max_blob_bytes || name.size() > max_blob_name_bytes) {
    throw BadMessage{"an oversized blob"};
  }

  ++number_;
  blob_ = Blob{{name.begin(), name.end()}, std::vector<std::byte>(first.getBlobBytes())};
  received_.assign(chunk_count(first.getBlobBytes()), false);
  received_[0] = true;
  received_bytes_ = 0;
  first_missing_ = received_end_ = 1;
}

void BlobReceiver::store(std::uint32_t index, capnp::Data::Reader data) {
  if (index >= received_.size() || index >= first_missing_ + max_chunk_span) {
    throw BadMessage{"a chunk outside its blob"};
  }
  if (received_[index]) return;

  const std::span rest = std::span{blob_.value().bytes}.subspan(chunk_offset(index));
  if (data.size() != std::min(rest.size(), chunk_bytes)) {
    throw BadMessage{"a chunk of the wrong size"};
  }
  std::memcpy(rest.data(), data.begin(), data.size());
  received_[index] = true;
  received_bytes_ += data.size();
  received_end_ = std::max(received_end_, index + 1);
  while (first_missing_ < received_.size() && received_[first_missing_]) ++first_missing_;
}

void BlobReceiver::write_acknowledgement(wire::BlobAck::Builder ack) {
  const Arrival newest = std::exchange(newest_, std::nullopt).value();
  ack.setBlob(number_);
  ack.setSentMs(newest.sent_ms);
  ack.setArrivedMs(newest.arrived_ms);
  ack.setFirstMissing(first_missing_);

  auto received = ack.initReceived(received_end_ - first_missing_);
  for (std::uint32_t i = 0; i < received.size(); ++i)
    received.set(i, received_[first_missing_ + i]);
}

std::optional<Blob> BlobReceiver::take() {
  if (first_missing_ < received_.size()) return std::nullopt;
  return std::exchange(blob_, std::nullopt);
}

std::optional<BlobProgress> BlobReceiver::progress() const {
  if (!blob_) return std::nullopt;
  return BlobProgress{blob_->name, received_bytes_, blob_->bytes.size()};
}

}  // namespace tickwire
