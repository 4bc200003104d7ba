#include "client/bots/metrics/chat_metrics.hpp"

#include <algorithm>
#include <utility>

namespace bots {
namespace {

// A resume could deliver a line again for as long as the server keeps a session.
constexpr tickwire::Duration line_retention = std::chrono::minutes{2};

}  // namespace

ChatMetrics::BotIndex ChatMetrics::join(tickwire::Meter& meter, tickwire::EntityId id) {
  bots_.push_back({&meter, id});
  return bots_.size() - 1;
}

void ChatMetrics::leave(BotIndex bot, bool by_choice) {
  bots_[bot].present = false;

  for (auto& [id, lines] : lines_) {
    for (SentLine& line : lines) {
      stop_waiting(line, bot, !by_choice);
      if (by_choice && line.speaker == bot &&
          std::ranges::count(line.deliveries, Delivery::received) == 0) {
        for (BotIndex other = 0; other < line.deliveries.size(); ++other)
          stop_waiting(line, other, false);
      }
    }
    erase_expired(lines, bots_[bot].meter->now());
  }
  std::erase_if(lines_, [](const auto& entry) { return entry.second.empty(); });
}

void ChatMetrics::record_sent(BotIndex speaker, std::string text) {
  BotState& state = bots_[speaker];
  const tickwire::Duration now = state.meter->now();
  std::deque<SentLine>& lines = lines_[state.id];
  erase_expired(lines, now);

  SentLine& line = lines.emplace_back(SentLine{speaker, std::move(text), now});
  for (BotState& listener : bots_) {
    line.deliveries.push_back(listener.present ? Delivery::pending : Delivery::unexpected);
    if (listener.present) ++listener.pending;
  }
}

void ChatMetrics::record_received(BotIndex listener, tickwire::EntityId speaker,
                                  std::string_view text) {
  const auto entry = lines_.find(speaker);
  if (entry == lines_.end()) return;
  std::deque<SentLine>& lines = entry->second;
  const auto line = std::ranges::find(lines.rbegin(), lines.rend(), text, &SentLine::text);
  if (line == lines.rend()) return;

  tickwire::Meter& meter = *bots_[listener].meter;
  line->deliveries.resize(std::max(line->deliveries.size(), listener + 1));
  const Delivery before = std::exchange(line->deliveries[listener], Delivery::received);
  if (before == Delivery::received) return meter.count("chat.duplicated", line->when);

  const auto was_received = [listener](const SentLine& later) {
    return later.delivery_to(listener) == Delivery::received;
  };
  if (std::any_of(lines.rbegin(), line, was_received)) meter.count("chat.out_of_order", line->when);
  if (before == Delivery::unexpected) return;

  --bots_[listener].pending;
  meter.count("chat.expected", line->when);
  meter.count("chat.delivered", line->when);
  meter.sample_wait("chat.delay_ms", line->when);

  // A speaker's lines arrive in order, so earlier lines that are still pending were skipped.
  for (auto earlier = std::next(line);
       earlier != lines.rend() && bots_[listener].unmatched_skips > 0; ++earlier) {
    match_skip(*earlier, listener);
  }
}

void ChatMetrics::record_skipped(BotIndex listener, std::size_t lines) {
  bots_[listener].unmatched_skips += lines;
}

bool ChatMetrics::settled() const {
  return std::ranges::all_of(
      bots_, [](const BotState& state) { return state.pending <= state.unmatched_skips; });
}

void ChatMetrics::finish() {
  for (auto& [id, lines] : lines_) {
    for (SentLine& line : lines) {
      for (BotIndex bot = 0; bot < line.deliveries.size(); ++bot) stop_waiting(line, bot, true);
    }
  }
}

void ChatMetrics::erase_expired(std::deque<SentLine>& lines, tickwire::Duration now) {
  while (!lines.empty() && now - lines.front().when > line_retention &&
         std::ranges::count(lines.front().deliveries, Delivery::pending) == 0) {
    lines.pop_front();
  }
}

bool ChatMetrics::match_skip(SentLine& line, BotIndex listener) {
  BotState& state = bots_[listener];
  if (line.delivery_to(listener) != Delivery::pending || state.unmatched_skips == 0) return false;

  line.deliveries[listener] = Delivery::unexpected;
  --state.pending;
  --state.unmatched_skips;
  state.meter->count("chat.skipped", line.when);
  return true;
}

void ChatMetrics::stop_waiting(SentLine& line, BotIndex listener, bool lost) {
  if (line.delivery_to(listener) != Delivery::pending || (lost && match_skip(line, listener)))
    return;

  BotState& state = bots_[listener];
  line.deliveries[listener] = Delivery::unexpected;
  --state.pending;
  if (!lost) return;
  state.meter->count("chat.expected", line.when);
  state.meter->sample_wait("chat.delay_ms", line.when);
}

}  // namespace bots
