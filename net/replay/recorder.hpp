// Records a replay. A thread of its own encodes and writes, so that no tick waits for the disk.
#pragma once

#include <condition_variable>
#include <deque>
#include <filesystem>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "net/replay/encoder.hpp"

namespace tickwire {

class ReplayRecorder {
 public:
  /// Appends to the file, or throws Error. It runs on the recorder's thread.
  using Output = std::function<void(Bytes)>;

  /// The recording fails if this much is still waiting to be written when more is added.
  static constexpr std::size_t max_queued_bytes = 64 << 20;

  /// In simulated time, `add` waits for the thread, so that the file depends on the seed alone.
  ReplayRecorder(RecordedGame game, Output output, bool real_time);
  ~ReplayRecorder() { finish(); }

  /// The first must hold the whole state, and each later one must have a later tick.
  void add(SharedChanges changes);
  /// Marks the file as complete, and waits until it is written. Later frames are ignored.
  void finish();

  /// Why the recording has stopped. The file then holds what came before.
  [[nodiscard]] std::optional<std::string> failure() const;

 private:
  /// One second of frames, which become one chunk.
  struct Batch {
    std::vector<SharedChanges> frames;
    std::size_t bytes = 0;
  };

  void queue_batch();
  void write_batches();
  std::optional<Batch> await_batch(std::size_t written_bytes);

  // Only the caller's thread uses these.
  int tick_rate_;
  bool real_time_;
  Batch batch_;
  Tick batch_end_ = 0;

  // Only the recorder's thread uses these.
  ReplayEncoder encoder_;
  Output output_;

  mutable std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Batch> queue_;
  /// Includes the batch that is being written.
  std::size_t queued_bytes_ = 0;
  bool finishing_ = false;
  std::optional<std::string> failure_;

  std::thread thread_{[this] { write_batches(); }};
};

}  // namespace tickwire
