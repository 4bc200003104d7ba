// The keys chat.*: every line that a bot said, and which bots have heard it.
#pragma once

#include <deque>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "tickwire/lab_types.hpp"

namespace bots {

/// A line is expected by every bot that had joined when it was said, its speaker included. It
/// counts in the listener's group, at the time when it was said.
class ChatMetrics {
 public:
  using BotIndex = std::size_t;

  BotIndex join(tickwire::Meter& meter, tickwire::EntityId id);
  /// One who leaves by choice misses nothing, and takes back the lines that have reached nobody.
  void leave(BotIndex bot, bool by_choice);

  void record_sent(BotIndex speaker, std::string text);
  /// Lines that no bot said are ignored.
  void record_received(BotIndex listener, tickwire::EntityId speaker, std::string_view text);

  /// The server says that it left out so many lines, but not which.
  void record_skipped(BotIndex listener, std::size_t lines);

  [[nodiscard]] bool settled() const;
  /// Counts what is still awaited as skipped, as far as the server has said so, and else as lost.
  void finish();

 private:
  enum class Delivery : char { unexpected, pending, received };

  struct SentLine {
    BotIndex speaker = 0;
    std::string text;
    tickwire::Duration when{};
    /// By member. Those who joined later may lie past the end.
    std::vector<Delivery> deliveries;

    [[nodiscard]] Delivery delivery_to(BotIndex bot) const {
      return bot < deliveries.size() ? deliveries[bot] : Delivery::unexpected;
    }
  };

  struct BotState {
    tickwire::Meter* meter = nullptr;
    tickwire::EntityId id{};
    bool present = true;
    std::size_t pending = 0;
    /// Skipped lines that have not been found yet.
    std::size_t unmatched_skips = 0;
  };

  static void erase_expired(std::deque<SentLine>& lines, tickwire::Duration now);
  /// False if it is not awaited, or no skipped line is left to be found.
  bool match_skip(SentLine& line, BotIndex listener);
  void stop_waiting(SentLine& line, BotIndex listener, bool lost);

  std::vector<BotState> bots_;
  /// Each speaker's recent lines, oldest first.
  std::map<tickwire::EntityId, std::deque<SentLine>> lines_;
};

}  // namespace bots
