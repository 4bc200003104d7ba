// Report keys chat.*: tracks every line that a bot sent, and which bots received it.
#pragma once

#include <deque>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "tickwire/lab_types.hpp"

namespace bots {

/// A line is expected by every bot that had joined when it was sent, including its speaker. It is
/// counted in the listener's group, at the time when it was sent.
class ChatMetrics {
 public:
  using BotIndex = std::size_t;

  BotIndex join(tickwire::Meter& meter, tickwire::EntityId id);
  /// If the bot left by choice, the lines that it was waiting for do not count as lost, and nor do
  /// its own lines that nobody has received yet.
  void leave(BotIndex bot, bool by_choice);

  void record_sent(BotIndex speaker, std::string text);
  /// Ignores lines that no bot sent.
  void record_received(BotIndex listener, tickwire::EntityId speaker, std::string_view text);

  /// Records the server's notice that it skipped this many lines. The notice does not say which.
  void record_skipped(BotIndex listener, std::size_t lines);

  [[nodiscard]] bool settled() const;
  /// Counts pending lines as skipped, up to the number that the server reported, and the rest as
  /// lost.
  void finish();

 private:
  enum class Delivery : char { unexpected, pending, received };

  struct SentLine {
    BotIndex speaker = 0;
    std::string text;
    tickwire::Duration when{};
    /// Indexed by BotIndex. A bot that joined after the line was sent may have no entry.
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
    /// Skips that the server reported and that have not been matched to a line yet.
    std::size_t unmatched_skips = 0;
  };

  static void erase_expired(std::deque<SentLine>& lines, tickwire::Duration now);
  /// Counts the line as skipped. False if it is not pending or the listener has no unmatched skips.
  bool match_skip(SentLine& line, BotIndex listener);
  void stop_waiting(SentLine& line, BotIndex listener, bool lost);

  std::vector<BotState> bots_;
  /// Each speaker's recent lines, oldest first.
  std::map<tickwire::EntityId, std::deque<SentLine>> lines_;
};

}  // namespace bots
