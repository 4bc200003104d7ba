#include "net/replication/interest_set.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include "net/base/limits.hpp"
#include "net/base/prefetch.hpp"
#include "net/replication/nearest_search.hpp"
#include "tickwire/detail/per_thread.hpp"

namespace tickwire {
namespace {

// Ranking entities by distance costs far more than a snapshot, and its result changes slowly.
constexpr int rankings_per_second = 4;
constexpr std::int64_t min_priority_weight = 4;
constexpr std::int64_t max_priority_weight = 32;
// The target for entities per snapshot, so that a client in a crowd costs little more than others.
constexpr int max_rows_due = 112;

// The lowest threshold at which, on average, at most `max_rows_due` members are due per snapshot.
// It never exceeds the maximum weight, so the nearest members are always due.
int send_threshold_for(std::span<const std::uint16_t> weights) {
  if (weights.size() <= max_rows_due) return 1;
  std::array<int, max_priority_weight + 1> counts{};
  for (const std::uint16_t weight : weights) ++counts[weight];

  for (int threshold = min_priority_weight; threshold < max_priority_weight; ++threshold) {
    int total = 0;
    for (int weight = 0; weight <= max_priority_weight; ++weight) {
      total += counts[weight] * std::min(weight, threshold);
    }
    if (total <= max_rows_due * threshold) return threshold;
  }
  return max_priority_weight;
}

// The squared radius that holds the nearest eighth of the members, which get the maximum weight.
std::int64_t inner_squared_radius(std::span<const Neighbour> view) {
  if (view.empty()) return 0;
  std::array<std::int64_t, max_entities_in_view> buffer;
  const std::span distances = std::span{buffer}.first(view.size());
  std::ranges::transform(view, distances.begin(), &Neighbour::squared_distance);

  const auto edge = distances.begin() + std::ssize(view) / 8;
  std::ranges::nth_element(distances, edge);
  return *edge;
}

// The weight falls with the squared distance. Uses floating point, because 64-bit integer division
// is many times slower on older processors.
std::uint16_t weight_at(std::int64_t squared_distance, std::int64_t inner) {
  const double nearness =
      static_cast<double>(inner + 1) / static_cast<double>(squared_distance + 1);
  return static_cast<std::uint16_t>(
      std::clamp<double>(max_priority_weight * nearness, min_priority_weight, max_priority_weight));
}

}  // namespace

bool within_range(Place a, Place b, std::int64_t range) {
  const std::int64_t dx = std::abs(std::int64_t{a.x} - b.x);
  const std::int64_t dy = std::abs(std::int64_t{a.y} - b.y);
  return a.space == b.space && dx <= range && dy <= range && dx * dx + dy * dy <= range * range;
}

void InterestSet::Members::resize(std::size_t size) {
  weights.resize(size);
  priorities.resize(size);
  ever_sent.resize(size);
  sent_bits.resize(size);
}

void InterestSet::update(ReplicatedState& state, std::span<const Viewer> viewers) {
  if (state.tick >= next_ranking_ || state.interest_hook || needs_ranking(state, viewers)) {
    rank(state, viewers);
    // Offset by id, or clients that joined together would always rank on the same tick.
    const Tick interval = state.game.tick_rate / rankings_per_second;
    const Tick offset = static_cast<Tick>(viewers.front().seat.id);
    next_ranking_ = state.tick + interval - (state.tick + offset) % interval;
  } else if (state.entities.any_removed_since(last_update_)) {
    remove_absent(state.entities);
  }
  last_update_ = update_ticks_[updates_++ % update_ticks_.size()] = state.tick;
}

bool InterestSet::needs_ranking(const ReplicatedState& state,
                                std::span<const Viewer> viewers) const {
  const EntityStore& entities = state.entities;
  const auto& appearances = entities.appearances();

  for (auto appearance = appearances.rbegin();
       appearance != appearances.rend() && appearance->tick > last_update_; ++appearance) {
    const bool near = std::ranges::any_of(viewers, [&](const Viewer& viewer) {
      return within_range(viewer.place, entities.place(appearance->id), state.game.view_range);
    });
    if (near || std::ranges::binary_search(ids_, appearance->id)) return true;
  }
  return false;
}

void InterestSet::prefetch_members() const {
  prefetch_elements(ids_);
  if (!crowded()) return;
  prefetch_elements(members_.weights);
  prefetch_elements(members_.priorities);
  prefetch_elements(members_.ever_sent);
  prefetch_elements(members_.sent_bits);
}

void InterestSet::remove_absent(const EntityStore& entities) {
  std::size_t kept = 0;
  for (std::size_t row = 0; row < ids_.size(); ++row) {
    if (!entities.in_play(ids_[row])) continue;
    ids_[kept] = ids_[row];
    members_.weights[kept] = members_.weights[row];
    members_.priorities[kept] = members_.priorities[row];
    members_.sent_bits[kept] = members_.sent_bits[row];
    members_.ever_sent[kept++] = members_.ever_sent[row];
  }
  ids_.resize(kept);
  members_.resize(kept);
}

void InterestSet::apply_all_sent() {
  if (all_sent_ == 0) return;
  for (std::uint32_t& bits : members_.sent_bits) bits = with_all_sent(bits);
  all_sent_ = 0;
  // Staggers the priorities, or distant members would all be due together once throttling starts.
  std::uint16_t stagger = 0;
  for (std::uint16_t& priority : members_.priorities) priority = stagger++ % min_priority_weight;
  std::ranges::fill(members_.ever_sent, 1);
}

const InterestSet::Members& InterestSet::members() {
  apply_all_sent();
  return members_;
}

void InterestSet::list_due_rows(std::vector<std::uint8_t>& rows) {
  rows.resize(ids_.size());
  if (send_threshold_ == 1 || !throttled_) return std::iota(rows.begin(), rows.end(), 0);

  const std::span weights = members().weights;
  const std::span priorities = members_.priorities;
  const std::span ever_sent = members_.ever_sent;
  const int threshold = send_threshold_;
  std::array<std::uint8_t, max_entities_in_view> due;
  for (std::size_t row = 0; row < weights.size(); ++row) {
    due[row] = int{priorities[row] + weights[row] >= threshold} | (ever_sent[row] ^ 1);
  }

  std::uint8_t* next = rows.data();
  for (std::size_t row = 0; row < weights.size(); ++row) {
    *next = static_cast<std::uint8_t>(row);
    next += due[row];
  }
  rows.resize(next - rows.data());
}

void InterestSet::record_changed(std::size_t changed, std::size_t due) {
  throttled_ = changed * ids_.size() > max_rows_due * due;
}

void InterestSet::record_sent(std::span<const std::uint8_t> rows) {
  apply_all_sent();
  const std::span weights = members_.weights;
  const std::span priorities = members_.priorities;
  const std::span ever_sent = members_.ever_sent;
  const int threshold = send_threshold_;

  for (std::size_t row = 0; row < weights.size(); ++row) {
    priorities[row] = std::min(priorities[row] + weights[row], int{UINT16_MAX});
  }
  const std::span sent_bits = members_.sent_bits;
  for (std::uint32_t& bits : sent_bits) bits <<= 1;
  for (const std::uint8_t row : rows) {
    sent_bits[row] |= 1;
    // New members start at staggered priorities, or they would all be due together.
    const int remainder = ever_sent[row] != 0 ? priorities[row] - threshold : row % threshold;
    priorities[row] = std::min(std::max(remainder, 0), threshold - 1);
    ever_sent[row] = 1;
  }
}

void InterestSet::rank(ReplicatedState& state, std::span<const Viewer> viewers) {
  thread_local auto& search = detail::new_for_thread<NearestSearch>();
  thread_local auto& old_ids = detail::new_for_thread<std::vector<EntityId>>();
  thread_local auto& old_members = detail::new_for_thread<Members>();
  old_ids = ids_;
  old_members = members();

  const std::span<const Neighbour> nearest =
      search.find(state, viewers, ids_, full_view_squared_radius_, state.tick >= next_ranking_);
  std::int64_t furthest = 0;
  for (const Neighbour neighbour : nearest)
    furthest = std::max(furthest, neighbour.squared_distance);
  full_view_squared_radius_ =
      nearest.size() == max_entities_in_view ? std::optional{furthest} : std::nullopt;

  const std::int64_t inner = inner_squared_radius(nearest);
  ids_.resize(nearest.size());
  members_.resize(nearest.size());
  std::erase_if(former_, [&](const FormerMember& former) {
    return former.dropped < state.tick - state.game.tick_rate;
  });
  const auto drop = [&](std::size_t old_row) {
    const std::uint32_t sent_bits = old_members.sent_bits[old_row];
    if (sent_bits != 0)
      former_.push_back({old_ids[old_row], newest_tick_in(sent_bits), state.tick});
  };

  std::size_t old = 0;
  for (std::size_t row = 0; row < nearest.size(); ++row) {
    const auto [squared_distance, id] = nearest[row];
    while (old < old_ids.size() && old_ids[old] < id) drop(old++);

    ids_[row] = id;
    const bool stays = old < old_ids.size() && old_ids[old] == id;
    members_.weights[row] = weight_at(squared_distance, inner);
    members_.priorities[row] = stays ? old_members.priorities[old] : 0;
    members_.ever_sent[row] = stays ? old_members.ever_sent[old] : 0;
    members_.sent_bits[row] = stays ? old_members.sent_bits[old] : 0;
    if (stays) ++old;
  }
  while (old < old_ids.size()) drop(old++);
  if (former_.size() > max_entities_in_view) {
    former_.erase(former_.begin(), former_.end() - max_entities_in_view);
  }
  send_threshold_ = send_threshold_for(members_.weights);
}

}  // namespace tickwire
