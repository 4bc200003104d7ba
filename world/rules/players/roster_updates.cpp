#include "world/rules/players/roster_updates.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstdlib>
#include <utility>

namespace cubes {
namespace {

constexpr std::size_t members_per_page = 48;
constexpr Tick page_interval_ticks = 4;
constexpr std::size_t scores_per_message = 64;
constexpr Tick score_interval_ticks = seconds(1) / 2;
// The HUD of a match shows each kill, so it needs them sooner.
constexpr Tick match_score_interval_ticks = seconds(1) / 10;
constexpr std::int64_t id_count = 65536;

Member member_of(const Profile& profile) {
  return {profile.seat.id, profile.colour, profile.name};
}

// Keeps the shown ping unless it has changed noticeably. Broadcasting jitter would waste bandwidth.
int ping_to_show(int shown_ms, tickwire::Duration round_trip) {
  const int ms = static_cast<int>(std::chrono::ceil<std::chrono::milliseconds>(round_trip).count());
  return shown_ms == 0 || std::abs(ms - shown_ms) > 4 + shown_ms / 6 ? ms : shown_ms;
}

}  // namespace

void RosterUpdates::BannerNames::add(const std::string& name) {
  if (++count <= 3) first_few.push_back(name);
}

std::string RosterUpdates::BannerNames::to_text(std::string_view verb) const {
  const int others = count - static_cast<int>(first_few.size());
  return fmt::format("{}{} {}", fmt::join(first_few, ", "),
                     others > 0 ? fmt::format(" and {} more", others) : "", verb);
}

void RosterUpdates::on_join(const Profile& profile) {
  changed_.insert(profile.seat.id);
  sent_scores_[profile.seat.id] = profile.shown_score(context_.mode);

  if (profile.seat.index == 0) newcomers_.push_back({profile.seat.client, page_cursor_ + id_count});
}

void RosterUpdates::announce_join(const Profile& profile) {
  changed_.insert(profile.seat.id);
  arrivals_.add(profile.name);
}

void RosterUpdates::on_leave(const Profile& profile, bool announce) {
  changed_.insert(profile.seat.id);
  sent_scores_.erase(profile.seat.id);
  if (announce) departures_.add(profile.name);
}

void RosterUpdates::step() {
  if (context_.now % page_interval_ticks == 0) send_changes();
  if (context_.now % page_interval_ticks == page_interval_ticks / 2) send_next_page();

  const bool small_match = has_matches(context_.mode) && sent_scores_.size() <= scores_per_message;
  const Tick interval = small_match ? match_score_interval_ticks : score_interval_ticks;
  if (context_.now % interval == 1) send_scores();
}

void RosterUpdates::post_banners() {
  if (arrivals_.count > 0)
    context_.chat_queue.banner(std::exchange(arrivals_, {}).to_text("joined"));
  if (departures_.count > 0)
    context_.chat_queue.banner(std::exchange(departures_, {}).to_text("left"));
}

void RosterUpdates::send_changes() {
  post_banners();
  if (changed_.empty()) return;

  Message message;
  for (std::size_t count = 0; count < members_per_page && !changed_.empty(); ++count) {
    const EntityId id = changed_.extract(changed_.begin()).value();
    if (const Profile* profile = context_.profiles.find(id)) {
      message.members.push_back(member_of(*profile));
      message.scores.push_back(sent_scores_.at(id) = profile->shown_score(context_.mode));
    } else {
      message.gone.push_back(id);
    }
  }
  send_to_players(message);
}

// All newcomers get the same page, whenever they joined, so each page is serialized only once.
void RosterUpdates::send_next_page() {
  if (newcomers_.empty()) return;

  const auto& profiles = context_.profiles.all();
  const std::int64_t pass_start = page_cursor_ - page_cursor_ % id_count;
  auto next = profiles.lower_bound(static_cast<EntityId>(page_cursor_ - pass_start));

  Message page;
  for (; next != profiles.end() && page.members.size() < members_per_page; ++next) {
    page.members.push_back(member_of(next->second));
    // A player who has just rejoined a match may have got their score back since `on_join`.
    page.scores.push_back(changed_.contains(next->first) ? next->second.shown_score(context_.mode)
                                                         : sent_scores_.at(next->first));
  }
  page_cursor_ = pass_start + (next == profiles.end() ? id_count : static_cast<int>(next->first));

  std::vector<ClientId> clients;
  for (const Newcomer& newcomer : newcomers_) {
    if (context_.profiles.find_by_seat(newcomer.client, 0) != nullptr)
      clients.push_back(newcomer.client);
  }
  context_.world.send(clients, page);

  while (!newcomers_.empty() && newcomers_.front().done_at_cursor <= page_cursor_)
    newcomers_.pop_front();
}

// Sends the scores that have changed, continuing from where the last message stopped.
void RosterUpdates::send_scores() {
  Message message;
  auto next = sent_scores_.upper_bound(score_cursor_);

  for (std::size_t seen = 0;
       seen < sent_scores_.size() && message.scores.size() < scores_per_message; ++seen, ++next) {
    if (next == sent_scores_.end()) next = sent_scores_.begin();
    auto& [id, sent] = *next;
    score_cursor_ = id;

    Profile& profile = context_.profiles.at(id);
    if (const auto connection = context_.world.connection(profile.seat.client)) {
      profile.score.ping_ms = ping_to_show(profile.score.ping_ms, connection->round_trip);
    }
    // The score must not arrive before the player's new name.
    if (changed_.contains(id)) continue;
    const Score shown = profile.shown_score(context_.mode);
    if (shown != sent) message.scores.push_back(sent = shown);
  }

  if (!message.scores.empty()) send_to_players(message);
}

// Not a broadcast, because spectators and the replay get details instead.
void RosterUpdates::send_to_players(const Message& message) {
  context_.world.send(context_.profiles.clients(), message);
}

}  // namespace cubes
