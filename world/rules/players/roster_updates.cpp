#include "world/rules/players/roster_updates.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstdlib>
#include <utility>

namespace cubes {
namespace {

constexpr std::size_t page_members = 48;
constexpr Tick page_ticks = 4;
constexpr std::size_t scores_per_message = 64;
constexpr Tick score_ticks = seconds(1) / 2;
constexpr std::int64_t id_count = 65536;

Member member_of(const Person& person) {
  return {person.seat.id, person.colour, person.name};
}

// A ping always wobbles a little, and that is not worth everyone's bandwidth.
int steady_ping(int shown_ms, tickwire::Duration round_trip) {
  const int ms = static_cast<int>(std::chrono::ceil<std::chrono::milliseconds>(round_trip).count());
  return shown_ms == 0 || std::abs(ms - shown_ms) > 4 + shown_ms / 6 ? ms : shown_ms;
}

}  // namespace

void RosterFeed::Names::add(const std::string& name) {
  if (++count <= 3) first_few.push_back(name);
}

std::string RosterFeed::Names::sentence(std::string_view verb) const {
  const int others = count - static_cast<int>(first_few.size());
  return fmt::format("{}{} {}", fmt::join(first_few, ", "),
                     others > 0 ? fmt::format(" and {} more", others) : "", verb);
}

void RosterFeed::joined(const Person& person) {
  changed_.insert(person.seat.id);
  sent_scores_[person.seat.id] = person.score;
  arrivals_.add(person.name);

  if (person.seat.index == 0) newcomers_.push_back({person.seat.client, page_cursor_ + id_count});
}

void RosterFeed::left(const Person& person) {
  changed_.insert(person.seat.id);
  sent_scores_.erase(person.seat.id);
  departures_.add(person.name);
}

void RosterFeed::step() {
  if (stage_.now % page_ticks == 0) send_changes();
  if (stage_.now % page_ticks == page_ticks / 2) send_next_page();
  if (stage_.now % score_ticks == 1) send_scores();
}

void RosterFeed::post_banners() {
  if (arrivals_.count > 0) stage_.outbox.banner(std::exchange(arrivals_, {}).sentence("joined"));
  if (departures_.count > 0) stage_.outbox.banner(std::exchange(departures_, {}).sentence("left"));
}

void RosterFeed::send_changes() {
  post_banners();
  if (changed_.empty()) return;

  Message message;
  for (std::size_t count = 0; count < page_members && !changed_.empty(); ++count) {
    const EntityId id = changed_.extract(changed_.begin()).value();
    if (const Person* person = stage_.people.find(id)) {
      message.members.push_back(member_of(*person));
      message.scores.push_back(sent_scores_.at(id));
    } else {
      message.gone.push_back(id);
    }
  }
  stage_.world.broadcast(message);
}

// All newcomers get the same page, whenever each of them came, so it is serialized once.
void RosterFeed::send_next_page() {
  if (newcomers_.empty()) return;

  const auto& people = stage_.people.all();
  const std::int64_t lap_start = page_cursor_ - page_cursor_ % id_count;
  auto next = people.lower_bound(static_cast<EntityId>(page_cursor_ - lap_start));

  Message page;
  for (; next != people.end() && page.members.size() < page_members; ++next) {
    page.members.push_back(member_of(next->second));
    page.scores.push_back(sent_scores_.at(next->first));
  }
  page_cursor_ = lap_start + (next == people.end() ? id_count : static_cast<int>(next->first));

  std::vector<ClientId> clients;
  for (const Newcomer& newcomer : newcomers_) {
    if (stage_.people.seated(newcomer.client, 0) != nullptr) clients.push_back(newcomer.client);
  }
  stage_.world.send(clients, page);

  while (!newcomers_.empty() && newcomers_.front().done_at <= page_cursor_) newcomers_.pop_front();
}

// Sends what has changed, going on from where the last message was full.
void RosterFeed::send_scores() {
  Message message;
  auto next = sent_scores_.upper_bound(last_scored_);

  for (std::size_t seen = 0;
       seen < sent_scores_.size() && message.scores.size() < scores_per_message; ++seen, ++next) {
    if (next == sent_scores_.end()) next = sent_scores_.begin();
    auto& [id, sent] = *next;
    last_scored_ = id;

    Person& person = stage_.people.at(id);
    if (const auto connection = stage_.world.connection(person.seat.client)) {
      person.score.ping_ms = steady_ping(person.score.ping_ms, connection->round_trip);
    }
    if (person.score != sent) message.scores.push_back(sent = person.score);
  }

  if (!message.scores.empty()) stage_.world.broadcast(message);
}

}  // namespace cubes
