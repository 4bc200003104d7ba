#include "client/bots/gauges/chat_book.hpp"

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
  for (const Person& listener : members_) {
    line.fates.push_back(listener.present ? Fate::awaited : Fate::unexpected);
    if (listener.present) ++awaited_;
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

  --awaited_;
  meter.count("chat.expected", line->when);
  meter.count("chat.delivered", line->when);
  meter.sample("chat.delay_ms",
               std::chrono::duration<double, std::milli>{meter.now() - line->when}.count());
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

void ChatBook::give_up(Line& line, Member listener, bool lost) {
  if (line.fate(listener) != Fate::awaited) return;

  line.fates[listener] = Fate::unexpected;
  --awaited_;
  if (lost) members_[listener].meter->count("chat.expected", line.when);
}

}  // namespace bots
