#include "net/replication/entity_delta.hpp"

#include <capnp/any.h>

#include <algorithm>
#include <array>
#include <functional>

namespace tickwire {
namespace {

// Sets a flag for each nonzero value. Writes whole bytes, because with the list's own setter each
// bit would have to wait for the previous store.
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

void EntityDelta::match_baseline(const SentEntities& baseline, Tick baseline_age,
                                 const std::vector<EntityId>& ids) {
  removed_.clear();
  arrived_.clear();
  const auto age_of = [old_ages = std::span{baseline.ages}, baseline_age](std::size_t old_row) {
    const std::uint16_t age = old_ages.empty() ? 0 : old_ages[old_row];
    return static_cast<std::uint16_t>(age == SentEntities::age_never_sent ? age
                                                                          : age + baseline_age);
  };

  // Fast path: most snapshots have the same entities as their baseline.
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
      ages_[row] = age_not_in_baseline;
      arrived_.push_back(ids[row]);
    }
  }
  for (const EntityId id : old_ids.subspan(old_row)) removed_.push_back(id);
}

std::size_t EntityDelta::choose(const EntityStore& entities, InterestSet& interest,
                                EntityBudget budget, SentEntities& sent) {
  interest.list_due_rows(chosen_);
  xor_with_baseline(entities, interest.ids());
  interest.record_changed(packed_.changed_rows(), chosen_.size());
  const std::size_t bytes = packed_.bytes();
  const bool fits = bytes <= budget.soft_limit_bytes &&
                    bytes + packed_ids_bytes(arrived_.size()) <= budget.hard_limit_bytes;

  sent.ids = interest.ids();
  if (fits && chosen_.size() == ages_.size()) {
    interest.record_all_sent();
    any_deferred_ = false;
    sent.ages.clear();
    sent.oldest_row_age = 0;
    return bytes;
  }

  const InterestSet::Members& members = interest.members();
  if (!fits) {
    choose_by_priority(members, budget, defer_all(members, budget));
    std::erase_if(chosen_, [this](std::uint8_t row) { return actions_[row] != RowAction::send; });
    xor_with_baseline(entities, interest.ids());
  }
  interest.record_sent(chosen_);
  for (const std::uint8_t row : chosen_) ages_[row] = 0;
  if (!fits) drop_omitted(sent.ids);
  record_ages(sent);
  return packed_.bytes();
}

void EntityDelta::xor_with_baseline(const EntityStore& entities, const std::vector<EntityId>& ids) {
  const std::size_t width = width_ = entities.width();
  differences_.resize(chosen_.size() * width);

  detail::Word* to = differences_.data();
  for (const std::uint8_t row : chosen_) {
    const detail::Word* const now = entities.recorded(ids[row], 0);
    const detail::Word* const then = entities.recorded(ids[row], ages_[row]);
    for (std::size_t i = 0; i < width; ++i) *to++ = now[i] ^ then[i];
  }
  packed_ = PackedSizeEstimate{width};
  packed_.add(differences_);
}

// Marks every row as deferred. A row that the baseline lacks is omitted instead, unless an earlier
// snapshot listed it and its id fits. Returns how many such ids are kept.
std::size_t EntityDelta::defer_all(const InterestSet::Members& members, EntityBudget budget) {
  actions_.assign(ages_.size(), RowAction::defer);
  std::size_t arrivals = 0;
  for (std::size_t row = 0; row < ages_.size(); ++row) {
    if (ages_[row] != age_not_in_baseline) continue;
    if (members.ever_sent[row] != 0 &&
        packed_ids_bytes(arrivals + 1) <= budget.hard_limit_bytes * 3 / 4) {
      ++arrivals;
    } else {
      actions_[row] = RowAction::omit;
    }
  }
  return arrivals;
}

void EntityDelta::choose_by_priority(const InterestSet::Members& members, EntityBudget budget,
                                     std::size_t arrivals) {
  std::array<std::uint32_t, max_entities_in_view> ranks{};
  const std::span by_priority = std::span{ranks}.first(chosen_.size());
  for (std::size_t i = 0; i < chosen_.size(); ++i) {
    by_priority[i] = (members.priorities[chosen_[i]] + members.weights[chosen_[i]]) << 8 | i;
  }
  std::ranges::sort(by_priority, std::greater{});

  PackedSizeEstimate columns{width_};
  for (const std::uint32_t rank : by_priority) {
    const std::size_t i = rank & 0xFF;
    RowAction& action = actions_[chosen_[i]];
    PackedSizeEstimate with_row = columns;
    with_row.add(std::span{differences_}.subspan(i * width_, width_));
    const std::size_t bytes = with_row.bytes();
    const std::size_t with_arrival = arrivals + (action == RowAction::omit ? 1 : 0);

    if (bytes > budget.soft_limit_bytes && rank != by_priority.front()) continue;
    if (bytes + packed_ids_bytes(with_arrival) > budget.hard_limit_bytes) continue;
    columns = with_row;
    arrivals = with_arrival;
    action = RowAction::send;
  }
}

void EntityDelta::drop_omitted(std::vector<EntityId>& ids) {
  std::size_t kept = 0;
  for (std::size_t row = 0; row < ids.size(); ++row) {
    if (actions_[row] == RowAction::omit) continue;
    ids[kept] = ids[row];
    ages_[kept++] = ages_[row];
  }
  ids.resize(kept);
  ages_.resize(kept);
  std::erase_if(arrived_, [&](EntityId id) { return !std::ranges::binary_search(ids, id); });
}

void EntityDelta::record_ages(SentEntities& sent) {
  any_deferred_ = chosen_.size() < ages_.size();
  sent.ages.resize(any_deferred_ ? ages_.size() : 0);

  const std::span ages = ages_;
  const std::span sent_ages = sent.ages;
  std::uint16_t oldest_row_age = 0;
  for (std::size_t row = 0; row < sent_ages.size(); ++row) {
    const std::uint16_t age = ages[row];
    const std::uint16_t known_age = age < age_not_in_baseline ? age : 0;
    sent_ages[row] = age < age_not_in_baseline ? age : SentEntities::age_never_sent;
    oldest_row_age = std::max(oldest_row_age, known_age);
  }
  sent.oldest_row_age = oldest_row_age;
}

bool EntityDelta::changed() const {
  return packed_.columns_in_use() > 0 || !removed_.empty() || !arrived_.empty() || any_deferred_;
}

void EntityDelta::write(wire::Table::Builder table) const {
  write_table({removed_, arrived_, differences_, width_, packed_.columns_in_use()}, table);
  if (any_deferred_) flag_nonzero(ages_, table.initDeferred(ages_.size()));
}

}  // namespace tickwire
