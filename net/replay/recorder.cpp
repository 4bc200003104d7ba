#include "net/replay/recorder.hpp"

#include <fmt/format.h>

#include <utility>

#include "net/platform/signals.hpp"

namespace tickwire {
namespace {

std::size_t memory_of(const WorldChanges& changes) {
  const auto size_of = [](const auto& list) { return std::span{list}.size_bytes(); };
  std::size_t bytes = sizeof changes + size_of(changes.entities.ids) +
                      size_of(changes.entities.words) + size_of(changes.placements) +
                      size_of(changes.removed) + size_of(changes.patch_keys) +
                      size_of(changes.patch_words) + size_of(changes.details) +
                      size_of(changes.messages) + size_of(changes.marks);
  if (changes.players) bytes += size_of(*changes.players);
  for (const auto& change : changes.details) bytes += change.value ? change.value->size() : 0;
  for (const SharedPacket& message : changes.messages) bytes += message->size();
  for (const WorldChanges::Mark& mark : changes.marks) bytes += mark.text.size();
  return bytes;
}

}  // namespace

ReplayRecorder::ReplayRecorder(RecordedGame game, Output output, bool real_time)
    : tick_rate_{game.tick_rate},
      real_time_{real_time},
      encoder_{std::move(game)},
      output_{std::move(output)} {}

void ReplayRecorder::add(SharedChanges changes) {
  if (!thread_.joinable()) return;
  const Tick tick = changes->tick;
  batch_.bytes += memory_of(*changes);
  batch_.frames.push_back(std::move(changes));
  if (tick < batch_end_) return;

  batch_end_ = tick + tick_rate_;
  queue_batch();
}

void ReplayRecorder::finish() {
  if (!thread_.joinable()) return;
  if (!batch_.frames.empty()) queue_batch();
  {
    const std::lock_guard lock{mutex_};
    finishing_ = true;
  }
  changed_.notify_all();
  thread_.join();
}

std::optional<std::string> ReplayRecorder::failure() const {
  const std::lock_guard lock{mutex_};
  return failure_;
}

void ReplayRecorder::queue_batch() {
  Batch batch = std::exchange(batch_, {});
  std::unique_lock lock{mutex_};
  if (failure_) return;

  if (queued_bytes_ >= max_queued_bytes) {
    failure_ = fmt::format("the disk has fallen {} MiB behind the game", max_queued_bytes >> 20);
  } else {
    queued_bytes_ += batch.bytes;
    queue_.push_back(std::move(batch));
  }
  changed_.notify_all();
  if (!real_time_) changed_.wait(lock, [&] { return queued_bytes_ == 0 || failure_; });
}

void ReplayRecorder::write_batches() try {
  // A write beyond the limit on file size, or to a closed pipe, then fails and kills nothing.
  block_signals_on_this_thread();

  for (std::size_t written = 0; const std::optional<Batch> batch = await_batch(written);) {
    output_(encoder_.encode(batch->frames));
    written = batch->bytes;
  }
  if (!failure()) output_(encoder_.finish());
} catch (const std::exception& error) {
  std::deque<Batch> unwritten;
  const std::lock_guard lock{mutex_};
  unwritten.swap(queue_);
  if (!failure_) failure_ = error.what();
  changed_.notify_all();
}

std::optional<ReplayRecorder::Batch> ReplayRecorder::await_batch(std::size_t written_bytes) {
  std::unique_lock lock{mutex_};
  queued_bytes_ -= written_bytes;
  changed_.notify_all();
  changed_.wait(lock, [&] { return !queue_.empty() || finishing_ || failure_; });
  if (queue_.empty()) return std::nullopt;

  Batch batch = std::move(queue_.front());
  queue_.pop_front();
  return batch;
}

}  // namespace tickwire
