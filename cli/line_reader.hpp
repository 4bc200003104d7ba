// Reads lines from standard input without blocking the caller.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>

namespace cli {

/// Yields no lines if the input is closed or has ended, or while the process is a background job.
class LineReader {
 public:
  /// A longer line is cut to this length plus one, so the caller can tell that it was too long.
  static constexpr std::size_t max_length_bytes = 1000;

  explicit LineReader(int file_descriptor);

  /// The next complete line, without its newline. Input is read only as fast as lines are taken.
  [[nodiscard]] std::optional<std::string> next();

 private:
  class Mailbox;

  // Shared, because the reading thread can stay blocked after the LineReader is destroyed.
  std::shared_ptr<Mailbox> mailbox_;
  std::string buffer_;
  std::string line_;
};

}  // namespace cli
