#include "client/bots/metrics/chat_metrics.hpp"

#include <algorithm>
#include <utility>

namespace bots {
namespace {

// A resume may repeat a line for as long as the server keeps a session.
constexpr tickwire::Duration memory = std::chrono::minutes{2};

}  // namespace

ChatBook::Member ChatBook::join(tickwire::Meter& meter, tickwire::EntityId id) {
  members_.push_back({&meter, id});
  return members_.size() - 1;
}

void ChatBook::leave(Member member, bool by_choice) {
  members_[member].present = false;

  for (auto& [id, lines] : lines_) {
    for (Line& line : lines) {
      give_up(line, member, !by_choice);
      if (by_choice && line.speaker == member && std::ranges::count(line.fates, Fate::heard) == 0) {
        for (Member other = 0; other < line.fates.size(); ++other) give_up(line, other, false);
      }
    }
    forget_old(lines, members_[member].meter->now());
  }
  std::erase_if(lines_, [](const auto& spoken) { return spoken.second.empty(); });
}

void ChatBook::said(Member speaker, std::string text) {
  Person& person = members_[speaker];
  const tickwire::Duration now = person.meter->now();
  std::deque<Line>& lines = lines_[person.id];
  forget_old(lines, now);

  Line& line = lines.emplace_back(Line{speaker, std::move(text), now});
  for (Person& listener : members_) {
    line.fates.push_back(listener.present ? Fate::awaited : Fate::unexpected);
    if (listener.present) ++listener.awaited;
  }
}

void ChatBook::heard(Member listener, tickwire::EntityId speaker, std::string_view text) {
  const auto spoken = lines_.find(speaker);
  if (spoken == lines_.end()) return;
  std::deque<Line>& lines = spoken->second;
  const auto line = std::ranges::find(lines.rbegin(), lines.rend(), text, &Line::text);
  if (line == lines.rend()) return;

  tickwire::Meter& meter = *members_[listener].meter;
  line->fates.resize(std::max(line->fates.size(), listener + 1));
  const Fate before = std::exchange(line->fates[listener], Fate::heard);
  if (before == Fate::heard) return meter.count("chat.duplicated", line->when);

  const auto was_heard = [listener](const Line& later) {
    return later.fate(listener) == Fate::heard;
  };
  if (std::any_of(lines.rbegin(), line, was_heard)) meter.count("chat.out_of_order", line->when);
  if (before == Fate::unexpected) return;

  --members_[listener].awaited;
  meter.count("chat.expected", line->when);
  meter.count("chat.delivered", line->when);
  meter.sample_wait("chat.delay_ms", line->when);

  // A speaker's lines come in order, so those before this one will never come.
  for (auto earlier = std::next(line); earlier != lines.rend() && members_[listener].skipped > 0;
       ++earlier) {
    take_as_skipped(*earlier, listener);
  }
}

void ChatBook::skipped(Member listener, std::size_t lines) {
  members_[listener].skipped += lines;
}

bool ChatBook::settled() const {
  return std::ranges::all_of(members_,
                             [](const Person& one) { return one.awaited <= one.skipped; });
}

void ChatBook::finish() {
  for (auto& [id, lines] : lines_) {
    for (Line& line : lines) {
      for (Member member = 0; member < line.fates.size(); ++member) give_up(line, member, true);
    }
  }
}

void ChatBook::forget_old(std::deque<Line>& lines, tickwire::Duration now) {
  while (!lines.empty() && now - lines.front().when > memory &&
         std::ranges::count(lines.front().fates, Fate::awaited) == 0) {
    lines.pop_front();
  }
}

bool ChatBook::take_as_skipped(Line& line, Member listener) {
  Person& person = members_[listener];
  if (line.fate(listener) != Fate::awaited || person.skipped == 0) return false;

  line.fates[listener] = Fate::unexpected;
  --person.awaited;
  --person.skipped;
  person.meter->count("chat.skipped", line.when);
  return true;
}

void ChatBook::give_up(Line& line, Member listener, bool lost) {
  if (line.fate(listener) != Fate::awaited || (lost && take_as_skipped(line, listener))) return;

  Person& person = members_[listener];
  line.fates[listener] = Fate::unexpected;
  --person.awaited;
  if (!lost) return;
  person.meter->count("chat.expected", line.when);
  person.meter->sample_wait("chat.delay_ms", line.when);
}

}  // namespace bots
