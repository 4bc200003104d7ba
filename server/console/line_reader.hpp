// Lines from standard input, for a caller that must never wait for them.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>

namespace hosting {

/// Input that is closed, has ended or belongs to a foreground job simply gives no lines.
class LineReader {
 public:
  /// A longer line comes cut to one byte more than this.
  static constexpr std::size_t max_length_bytes = 1000;

  explicit LineReader(int file_descriptor);

  /// The next whole line, without its newline. Input is read no faster than it is taken.
  [[nodiscard]] std::optional<std::string> next();

 private:
  class Mailbox;

  // Shared, since a thread that waits for input outlives the reader.
  std::shared_ptr<Mailbox> mailbox_;
  std::string buffer_;
  std::string line_;
};

}  // namespace hosting
