#include "net/blobs/blob_sender.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "net/base/ticks.hpp"

namespace tickwire {
namespace {

using namespace std::chrono_literals;

// One tick's chunks leave together, and must fit in the client's socket buffer.
constexpr double max_client_bytes_per_second = 4'000'000;
constexpr double max_burst_chunks = 128;
constexpr Duration max_round_trip = 10s;
constexpr std::size_t max_waiting_blobs = 256;

}  // namespace

void check_blob_size(const Blob& blob) {
  const auto check = [](const char* what, std::size_t bytes, std::size_t limit) {
    if (bytes <= limit) return;
    throw std::length_error{
        fmt::format("{} of {} bytes is over the limit of {}", what, bytes, limit)};
  };
  check("a blob", blob.bytes.size(), max_blob_bytes);
  check("a blob's name", blob.name.size(), max_blob_name_bytes);
}

bool BlobSender::push(std::shared_ptr<const Blob> blob) {
  if (blobs_.size() == max_waiting_blobs) return false;
  backlog_bytes_ += blob->bytes.size();
  blobs_.push_back(std::move(blob));
  if (blobs_.size() == 1) start_blob();
  return true;
}

void BlobSender::start_blob() {
  ++number_;
  acknowledged_.assign(chunk_count(blobs_.front()->bytes.size()), false);
  first_missing_ = first_unsent_ = 0;
}

// A little faster than one window in a round trip, so that the window is what limits the rate.
double BlobSender::window_rate() const {
  return 1.25 * window_.chunks() / in_seconds(window_.round_trip());
}

double BlobSender::demand() const {
  return first_missing_ == 0 ? 0
                             : std::min(window_rate() * chunk_bytes, max_client_bytes_per_second);
}

void BlobSender::send(Time now, Duration tick, double max_bytes_per_second,
                      const std::function<void(Bytes)>& transmit) {
  if (blobs_.empty()) return;

  const Time timed_out = now - 2 * window_.round_trip() - 2 * tick - 100ms;
  if (!in_flight_.empty() && in_flight_.front().sent < timed_out) {
    if (last_acknowledgement_ < timed_out) window_.on_silence(now);
    settle(timed_out);
  }

  const double max_rate = std::min(max_bytes_per_second, max_client_bytes_per_second) / chunk_bytes;
  const double per_tick =
      std::min(std::min(window_rate(), max_rate) * in_seconds(tick), max_burst_chunks);
  if (window_rate() < max_rate && first_missing_ > 0) window_.on_full();

  tokens_ = std::min(tokens_, 1.0) + per_tick;
  for (; tokens_ >= 1; tokens_ -= 1) {
    if (static_cast<double>(in_flight_.size()) >= window_.chunks()) return window_.on_full();
    const std::optional<std::uint32_t> index = take_next_chunk();
    if (!index) return;

    Packer packer;
    auto chunk = packer.init<wire::BlobChunk>();
    chunk.setBlob(number_);
    chunk.setBlobBytes(blobs_.front()->bytes.size());
    chunk.setIndex(*index);
    chunk.setSentMs(stamp_ms(now));
    chunk.setData(to_kj(chunk_data(*index)));
    transmit(packer.finish());
    in_flight_.push_back({*index, now});
  }
}

Bytes BlobSender::chunk_data(std::uint32_t index) const {
  const Blob& blob = *blobs_.front();
  if (index == 0) return std::as_bytes(std::span{blob.name});
  const Bytes rest = Bytes{blob.bytes}.subspan(chunk_offset(index));
  return rest.first(std::min(rest.size(), chunk_bytes));
}

std::optional<std::uint32_t> BlobSender::take_next_chunk() {
  if (!lost_.empty()) return lost_.extract(lost_.begin()).value();

  // The acknowledgement of chunk 0 shows that the client has room for the blob.
  const std::size_t end = first_missing_ == 0 ? 1 : first_missing_ + max_chunk_span;
  if (first_unsent_ >= std::min(end, acknowledged_.size())) return std::nullopt;
  return first_unsent_++;
}

void BlobSender::on_acknowledgement(wire::BlobAck::Reader ack, Time now) {
  if (blobs_.empty() || ack.getBlob() != number_) return;

  const std::uint32_t first_missing = ack.getFirstMissing();
  const capnp::List<bool>::Reader received = ack.getReceived();
  if (received.size() > max_chunk_span ||
      std::uint64_t{first_missing} + received.size() > first_unsent_) {
    throw BadMessage{"an acknowledgement of a chunk never sent"};
  }
  for (; first_missing_ < first_missing; ++first_missing_) acknowledge(first_missing_);
  for (std::uint32_t i = 0; i < received.size(); ++i) {
    if (received[i]) acknowledge(first_missing + i);
  }

  const Time sent =
      now - std::min<Duration>((stamp_ms(now) - ack.getSentMs()) * 1ms, max_round_trip);
  const std::uint32_t delay_ms = ack.getArrivedMs() - ack.getSentMs();
  if (!clock_offset_ms_) clock_offset_ms_ = delay_ms;
  last_acknowledgement_ = now;

  // Jitter reorders chunks, so one counts as lost only if a much later one has arrived.
  settle(sent - window_.round_trip() / 3 - 2ms);
  window_.on_acknowledgement(now, sent,
                             static_cast<std::int32_t>(delay_ms - *clock_offset_ms_) * 1ms);

  if (first_missing_ < acknowledged_.size()) return;
  blobs_.pop_front();
  if (!blobs_.empty()) start_blob();
}

void BlobSender::acknowledge(std::uint32_t index) {
  if (acknowledged_[index]) return;
  acknowledged_[index] = true;
  lost_.erase(index);
  if (index > 0) backlog_bytes_ -= chunk_data(index).size();
}

void BlobSender::settle(Time lost_before) {
  std::erase_if(in_flight_, [&](const Transmission& transmission) {
    const bool arrived = acknowledged_[transmission.index];
    if (!arrived && transmission.sent >= lost_before) return false;
    if (!arrived) lost_.insert(transmission.index);
    // Chunk 0 also goes unanswered while the client holds the previous blob.
    if (transmission.index > 0) window_.on_outcome(transmission.sent, !arrived);
    return true;
  });
}

}  // namespace tickwire
