// The chat history that the window shows.
#pragma once

#include <deque>
#include <string>

#include "world/shared/messages.hpp"

namespace client {

/// The latest lines, oldest first.
class ChatLog {
 public:
  static constexpr std::size_t max_lines = 100;

  struct Entry {
    cubes::ChatChannel channel{};
    std::string text;
    /// In seconds, on the view's clock.
    float received_at = 0;
  };

  void add(const cubes::Line& line, float now) {
    if (entries_.size() == max_lines) entries_.pop_front();
    entries_.push_back({line.channel, cubes::to_string(line), now});
  }

  [[nodiscard]] const std::deque<Entry>& entries() const { return entries_; }

 private:
  std::deque<Entry> entries_;
};

}  // namespace client
