#include "replication/entity_delta.hpp"

#include <algorithm>
#include <array>
#include <functional>

namespace tickwire {

void EntityDelta::match(const SentEntities& baseline, Tick baseline_age,
                        const std::vector<EntityId>& ids) {
  removed_.clear();
  arrived_.clear();
  const auto age_of = [old_ages = std::span{baseline.ages}, baseline_age](std::size_t old_row) {
    const std::uint16_t age = old_ages.empty() ? 0 : old_ages[old_row];
    return static_cast<std::uint16_t>(age == SentEntities::blank ? age : age + baseline_age);
  };

  // Most snapshots have the same rows as their baseline.
  ages_.resize(ids.size());
  if (baseline.ids == ids) {
    for (std::size_t row = 0; row < ids.size(); ++row) ages_[row] = age_of(row);
    return;
  }

  const std::span old_ids = baseline.ids;
  std::size_t old_row = 0;
  for (std::size_t row = 0; row < ids.size(); ++row) {
    while (old_row < old_ids.size() && old_ids[old_row] < ids[row]) {
      removed_.push_back(old_ids[old_row++]);
    }
    if (old_row < old_ids.size() && old_ids[old_row] == ids[row]) {
      ages_[row] = age_of(old_row++);
    } else {
      ages_[row] = arrival;
      arrived_.push_back(ids[row]);
    }
  }
  for (const EntityId id : old_ids.subspan(old_row)) removed_.push_back(id);
}

std::size_t EntityDelta::choose(const EntityStore& entities, View& view, EntityRoom room,
                                SentEntities& sent) {
  view.list_due(chosen_);
  take_differences(entities, view.ids());
  view.note_changed(packed_.changed_rows(), chosen_.size());
  const std::size_t bytes = packed_.bytes();
  const bool fits =
      bytes <= room.budget_bytes && bytes + packed_ids(arrived_.size()) <= room.total_bytes;

  if (fits && chosen_.size() == ages_.size()) {
    view.note_all_sent();
    deferred_.clear();
    sent.ids = view.ids();
    sent.ages.clear();
    sent.greatest_age = 0;
    return bytes;
  }

  if (fits) {
    fates_.assign(ages_.size(), Fate::deferred);
    for (const std::uint8_t row : chosen_) fates_[row] = Fate::sent;
  } else {
    const std::span<const View::Member> members = view.members();
    send_most_pressing(members, room, defer_all(members, room));
    std::erase_if(chosen_, [this](std::uint8_t row) { return fates_[row] != Fate::sent; });
    take_differences(entities, view.ids());
  }
  settle(view, sent);
  return packed_.bytes();
}

void EntityDelta::take_differences(const EntityStore& entities, const std::vector<EntityId>& ids) {
  const std::size_t width = width_ = entities.width();
  differences_.resize(chosen_.size() * width);

  detail::Word* to = differences_.data();
  for (const std::uint8_t row : chosen_) {
    const detail::Word* const now = entities.recorded(ids[row], 0);
    const detail::Word* const then = entities.recorded(ids[row], ages_[row]);
    for (std::size_t i = 0; i < width; ++i) *to++ = now[i] ^ then[i];
  }
  packed_ = PackedColumns{width};
  packed_.add(differences_);
}

// Gives how many arrivals that takes.
std::size_t EntityDelta::defer_all(std::span<const View::Member> members, EntityRoom room) {
  fates_.assign(ages_.size(), Fate::deferred);
  std::size_t arrivals = 0;
  for (std::size_t row = 0; row < ages_.size(); ++row) {
    if (ages_[row] != arrival) continue;
    if (members[row].announced && packed_ids(arrivals + 1) <= room.total_bytes * 3 / 4) {
      ++arrivals;
    } else {
      fates_[row] = Fate::left_out;
    }
  }
  return arrivals;
}

void EntityDelta::send_most_pressing(std::span<const View::Member> members, EntityRoom room,
                                     std::size_t arrivals) {
  std::array<std::uint32_t, max_entities_in_view> ranks{};
  const std::span by_priority = std::span{ranks}.first(chosen_.size());
  for (std::size_t i = 0; i < chosen_.size(); ++i) {
    const View::Member member = members[chosen_[i]];
    by_priority[i] = (member.priority + member.weight) << 8 | i;
  }
  std::ranges::sort(by_priority, std::greater{});

  PackedColumns columns{width_};
  for (const std::uint32_t rank : by_priority) {
    const std::size_t i = rank & 0xFF;
    Fate& fate = fates_[chosen_[i]];
    PackedColumns with_row = columns;
    with_row.add(std::span{differences_}.subspan(i * width_, width_));
    const std::size_t bytes = with_row.bytes();
    const std::size_t with_arrival = arrivals + (fate == Fate::left_out ? 1 : 0);

    if (bytes > room.budget_bytes && rank != by_priority.front()) continue;
    if (bytes + packed_ids(with_arrival) > room.total_bytes) continue;
    columns = with_row;
    arrivals = with_arrival;
    fate = Fate::sent;
  }
}

void EntityDelta::settle(View& view, SentEntities& sent) {
  view.note_sent(chosen_);
  const std::span ids = view.ids();
  arrived_.clear();
  sent.ids.resize(ids.size());
  sent.ages.resize(ids.size());
  deferred_.resize(ids.size());

  // Spans, or each byte stored would make the compiler load every vector's address again.
  const std::span fates = fates_;
  const std::span ages = ages_;
  const std::span kept_ids = sent.ids;
  const std::span kept_ages = sent.ages;
  const std::span deferred = deferred_;

  std::size_t kept = 0;
  int greatest_age = 0;
  for (std::size_t row = 0; row < ids.size(); ++row) {
    if (fates[row] == Fate::left_out) continue;
    if (ages[row] == arrival) arrived_.push_back(ids[row]);

    // By a mask, since which rows wait is a coin toss to the processor.
    const int waits = fates[row] == Fate::deferred ? 1 : 0;
    const int age = ages[row] & -waits;
    greatest_age = std::max(greatest_age, age < arrival ? age : 0);
    kept_ids[kept] = ids[row];
    kept_ages[kept] = age < arrival ? age : SentEntities::blank;
    deferred[kept++] = waits;
  }

  sent.greatest_age = greatest_age;
  sent.ids.resize(kept);
  sent.ages.resize(kept == chosen_.size() ? 0 : kept);
  deferred_.resize(sent.ages.size());
}

bool EntityDelta::changed() const {
  return packed_.columns_in_use() > 0 || !removed_.empty() || !arrived_.empty() ||
         !deferred_.empty();
}

void EntityDelta::write(wire::Table::Builder table) const {
  write_table({removed_, arrived_, differences_, width_, packed_.columns_in_use()}, table);
  if (deferred_.empty()) return;

  auto flags = table.initDeferred(deferred_.size());
  for (std::size_t row = 0; row < deferred_.size(); ++row) flags.set(row, deferred_[row] != 0);
}

}  // namespace tickwire
