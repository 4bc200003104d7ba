#include "net/replication/entity_delta.hpp"

#include <capnp/any.h>

#include <algorithm>
#include <array>
#include <functional>

namespace tickwire {
namespace {

// A byte at a time. The list's own setter makes each bit wait for the one before.
void flag_nonzero(std::span<const std::uint16_t> values, capnp::List<bool>::Builder flags) {
  std::array<std::uint8_t, max_entities_in_view + 7> bits{};
  for (std::size_t i = 0; i < values.size(); ++i) bits[i] = values[i] != 0 ? 1 : 0;

  const auto bytes = capnp::AnyList::Reader{flags.asReader()}.getRawBytes();
  auto* const out = const_cast<kj::byte*>(bytes.begin());
  for (std::size_t byte = 0; byte < bytes.size(); ++byte) {
    unsigned packed = 0;
    for (unsigned bit = 0; bit < 8; ++bit) packed |= bits[byte * 8 + bit] << bit;
    out[byte] = packed;
  }
}

}  // namespace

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

std::size_t EntityDelta::choose(const EntityStore& entities, InterestSet& view, EntityRoom room,
                                SentEntities& sent) {
  view.list_due(chosen_);
  take_differences(entities, view.ids());
  view.note_changed(packed_.changed_rows(), chosen_.size());
  const std::size_t bytes = packed_.bytes();
  const bool fits =
      bytes <= room.budget_bytes && bytes + packed_ids(arrived_.size()) <= room.total_bytes;

  sent.ids = view.ids();
  if (fits && chosen_.size() == ages_.size()) {
    view.note_all_sent();
    any_deferred_ = false;
    sent.ages.clear();
    sent.greatest_age = 0;
    return bytes;
  }

  const InterestSet::Members& members = view.members();
  if (!fits) {
    send_most_pressing(members, room, defer_all(members, room));
    std::erase_if(chosen_, [this](std::uint8_t row) { return fates_[row] != Fate::sent; });
    take_differences(entities, view.ids());
  }
  view.note_sent(chosen_);
  for (const std::uint8_t row : chosen_) ages_[row] = 0;
  if (!fits) drop_left_out(sent.ids);
  settle(sent);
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
std::size_t EntityDelta::defer_all(const InterestSet::Members& members, EntityRoom room) {
  fates_.assign(ages_.size(), Fate::deferred);
  std::size_t arrivals = 0;
  for (std::size_t row = 0; row < ages_.size(); ++row) {
    if (ages_[row] != arrival) continue;
    if (members.announced[row] != 0 && packed_ids(arrivals + 1) <= room.total_bytes * 3 / 4) {
      ++arrivals;
    } else {
      fates_[row] = Fate::left_out;
    }
  }
  return arrivals;
}

void EntityDelta::send_most_pressing(const InterestSet::Members& members, EntityRoom room,
                                     std::size_t arrivals) {
  std::array<std::uint32_t, max_entities_in_view> ranks{};
  const std::span by_priority = std::span{ranks}.first(chosen_.size());
  for (std::size_t i = 0; i < chosen_.size(); ++i) {
    by_priority[i] = (members.priorities[chosen_[i]] + members.weights[chosen_[i]]) << 8 | i;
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

void EntityDelta::drop_left_out(std::vector<EntityId>& ids) {
  std::size_t kept = 0;
  for (std::size_t row = 0; row < ids.size(); ++row) {
    if (fates_[row] == Fate::left_out) continue;
    ids[kept] = ids[row];
    ages_[kept++] = ages_[row];
  }
  ids.resize(kept);
  ages_.resize(kept);
  std::erase_if(arrived_, [&](EntityId id) { return !std::ranges::binary_search(ids, id); });
}

void EntityDelta::settle(SentEntities& sent) {
  any_deferred_ = chosen_.size() < ages_.size();
  sent.ages.resize(any_deferred_ ? ages_.size() : 0);

  const std::span ages = ages_;
  const std::span sent_ages = sent.ages;
  std::uint16_t greatest_age = 0;
  for (std::size_t row = 0; row < sent_ages.size(); ++row) {
    const std::uint16_t age = ages[row];
    const std::uint16_t known_age = age < arrival ? age : 0;
    sent_ages[row] = age < arrival ? age : SentEntities::blank;
    greatest_age = std::max(greatest_age, known_age);
  }
  sent.greatest_age = greatest_age;
}

bool EntityDelta::changed() const {
  return packed_.columns_in_use() > 0 || !removed_.empty() || !arrived_.empty() || any_deferred_;
}

void EntityDelta::write(wire::Table::Builder table) const {
  write_table({removed_, arrived_, differences_, width_, packed_.columns_in_use()}, table);
  if (any_deferred_) flag_nonzero(ages_, table.initDeferred(ages_.size()));
}

}  // namespace tickwire
