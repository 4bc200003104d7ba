#include "replication/view.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include "replication/neighbourhood.hpp"
#include "session/limits.hpp"

namespace tickwire {
namespace {

// Ranking costs far more than a snapshot, and who is near changes slowly.
constexpr int rankings_per_second = 4;
constexpr std::int64_t least_weight = 4;
constexpr std::int64_t most_weight = 32;
// So that a client in a crowd costs little more than any other.
constexpr int most_rows_due = 112;

// The least price of a turn at which the members' weights buy no more than `most_rows_due` turns.
// The nearest never wait.
int turn_price(std::span<const View::Member> members) {
  if (members.size() <= most_rows_due) return 1;
  std::array<int, most_weight + 1> counts{};
  for (const View::Member member : members) ++counts[member.weight];

  for (int price = least_weight; price < most_weight; ++price) {
    int spent = 0;
    for (int weight = 0; weight <= most_weight; ++weight) {
      spent += counts[weight] * std::min(weight, price);
    }
    if (spent <= most_rows_due * price) return price;
  }
  return most_weight;
}

// The nearest eighth of a view have the most weight. Gives the squared distance that they reach.
std::int64_t inner_circle(std::span<const Neighbour> view) {
  if (view.empty()) return 0;
  std::array<std::int64_t, max_entities_in_view> room;
  const std::span distances = std::span{room}.first(view.size());
  std::ranges::transform(view, distances.begin(), &Neighbour::squared_distance);

  const auto edge = distances.begin() + std::ssize(view) / 8;
  std::ranges::nth_element(distances, edge);
  return *edge;
}

}  // namespace

bool within(Place a, Place b, std::int64_t range) {
  const std::int64_t dx = std::abs(std::int64_t{a.x} - b.x);
  const std::int64_t dy = std::abs(std::int64_t{a.y} - b.y);
  return a.space == b.space && dx <= range && dy <= range && dx * dx + dy * dy <= range * range;
}

void View::update(Scene& scene, std::span<const EntityId> eyes) {
  if (scene.tick >= next_ranking_ || disturbed(scene, eyes)) {
    rank(scene, eyes);
    // Offset by id, or clients that joined together would rank on the same tick for ever.
    const Tick interval = scene.game.tick_rate / rankings_per_second;
    const Tick offset = static_cast<Tick>(eyes.front());
    next_ranking_ = scene.tick + interval - (scene.tick + offset) % interval;
  } else if (scene.entities.any_gone_since(updated_)) {
    forget_gone(scene.entities);
  }
  updated_ = scene.tick;
}

bool View::disturbed(const Scene& scene, std::span<const EntityId> eyes) const {
  const EntityStore& entities = scene.entities;
  const auto& appearances = entities.appearances();

  for (auto seen = appearances.rbegin(); seen != appearances.rend(); ++seen) {
    if (seen->tick <= updated_) break;
    const bool near = std::ranges::any_of(eyes, [&](EntityId eye) {
      return within(entities.place(eye), entities.place(seen->id), scene.game.view_range);
    });
    if (near || std::ranges::binary_search(ids_, seen->id)) return true;
  }
  return false;
}

void View::forget_gone(const EntityStore& entities) {
  std::size_t kept = 0;
  for (std::size_t row = 0; row < ids_.size(); ++row) {
    if (!entities.in_play(ids_[row])) continue;
    ids_[kept] = ids_[row];
    members_[kept++] = members_[row];
  }
  ids_.resize(kept);
  members_.resize(kept);
}

std::span<const View::Member> View::members() {
  if (std::exchange(all_sent_, false)) {
    // Priorities differ a little, or far members would all fall due together once they take turns.
    std::uint16_t stagger = 0;
    for (Member& member : members_) {
      member = {member.weight, static_cast<std::uint16_t>(stagger++ % least_weight), true};
    }
  }
  return members_;
}

void View::list_due(std::vector<std::uint8_t>& rows) {
  rows.resize(ids_.size());
  if (turn_price_ == 1 || !restless_) return std::iota(rows.begin(), rows.end(), 0);

  const std::span<const Member> all = members();
  const int price = turn_price_;
  std::uint8_t* next = rows.data();
  for (std::size_t row = 0; row < all.size(); ++row) {
    *next = static_cast<std::uint8_t>(row);
    next += int{all[row].priority + all[row].weight >= price} | int{!all[row].announced};
  }
  rows.resize(next - rows.data());
}

void View::note_changed(std::size_t changed, std::size_t due) {
  restless_ = changed * ids_.size() > most_rows_due * due;
}

void View::note_sent(std::span<const std::uint8_t> rows) {
  for (Member& member : members_) {
    member.priority = std::min(member.priority + member.weight, int{UINT16_MAX});
  }
  for (const std::uint8_t row : rows) {
    Member& member = members_[row];
    // Newcomers start at odd points of their turn, or they would all fall due together.
    const int left = member.announced ? member.priority - turn_price_ : row % turn_price_;
    member.priority = std::clamp(left, 0, turn_price_ - 1);
    member.announced = true;
  }
}

void View::outline(Footprint& footprint) const {
  footprint.add_elements(ids_);
  if (!all_sent_) footprint.add_elements(members_);
}

void View::rank(Scene& scene, std::span<const EntityId> eyes) {
  thread_local Neighbourhood neighbourhood;
  thread_local std::vector<EntityId> old_ids;
  thread_local std::vector<Member> old_members;
  old_ids = ids_;
  const std::span<const Member> current = members();
  old_members.assign(current.begin(), current.end());

  const std::span<const Neighbour> nearest = neighbourhood.find(scene, eyes, ids_, full_within_);
  std::int64_t furthest = 0;
  for (const Neighbour one : nearest) furthest = std::max(furthest, one.squared_distance);
  full_within_ = nearest.size() == max_entities_in_view ? std::optional{furthest} : std::nullopt;

  const std::int64_t inner = inner_circle(nearest);
  ids_.resize(nearest.size());
  members_.resize(nearest.size());
  std::size_t old = 0;
  for (std::size_t row = 0; row < nearest.size(); ++row) {
    const auto [squared_distance, id] = nearest[row];
    while (old < old_ids.size() && old_ids[old] < id) ++old;

    ids_[row] = id;
    members_[row] = old < old_ids.size() && old_ids[old] == id ? old_members[old] : Member{};
    members_[row].weight = static_cast<std::uint16_t>(
        std::clamp(most_weight * (inner + 1) / (squared_distance + 1), least_weight, most_weight));
  }
  turn_price_ = turn_price(members_);
}

}  // namespace tickwire
