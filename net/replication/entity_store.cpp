#include "net/replication/entity_store.hpp"

#include <algorithm>
#include <string>
#include <utility>

namespace tickwire {
namespace {

constexpr std::size_t max_ids = 65'536;
// Longer than any baseline, rewind or interpolation can still refer to the id's previous entity.
constexpr std::chrono::seconds id_reuse_delay{5};
// Extra free rows to tolerate, so that a small world with projectiles is not compacted repeatedly.
constexpr std::size_t compaction_slack_rows = 512;

}  // namespace

// Id 0 is never given out, so that a game can use it for "nobody".
EntityStore::EntityStore(std::size_t width, TickRate rate)
    : width_{width}, rate_{rate}, slots_(1), words_(width) {}

std::optional<EntityId> EntityStore::reserve() {
  EntityId id{};
  if (!released_.empty() && rate_.span(last_tick_ - released_.front().tick) > id_reuse_delay) {
    id = released_.front().id;
    released_.pop_front();
  } else if (slots_.size() < max_ids) {
    id = static_cast<EntityId>(slots_.size());
    slots_.emplace_back();
    rows_.emplace_back();
  } else {
    return std::nullopt;
  }

  if (free_rows_.empty()) {
    free_rows_.push_back(words_.size() / width_);
    words_.resize(words_.size() + width_);
  }
  rows_[index(id)] = free_rows_.back();
  free_rows_.pop_back();
  slots_[index(id)].reserved = true;
  return id;
}

void EntityStore::set(EntityId id, detail::Words words, Place place, std::uint32_t warp) {
  require_reserved(id);
  Slot& slot = slots_[index(id)];
  if (!slot.in_play) slot.absent_until = last_tick_;
  if (!slot.in_play || slot.warp != warp || slot.place.space != place.space) {
    appearing_.push_back(id);
  }
  slot.in_play = true;
  slot.place = place;
  slot.warp = warp;
  std::ranges::copy(words, &words_[offset(id)]);
}

void EntityStore::hide(EntityId id) {
  slots_[index(id)].in_play = false;
  last_removal_ = last_tick_;
}

void EntityStore::release(EntityId id) {
  require_reserved(id);
  slots_[index(id)] = {};
  free_rows_.push_back(std::exchange(rows_[index(id)], 0));
  last_removal_ = last_tick_;
  released_.push_back({last_tick_, id});
}

void EntityStore::record(Tick tick) {
  last_tick_ = tick;
  const Tick oldest = tick - rate_.per_second();

  for (const EntityId id : appearing_) appearances_.push_back({tick, id});
  appearing_.clear();
  while (!appearances_.empty() && appearances_.front().tick < oldest) appearances_.pop_front();

  const Tick oldest_kept = std::min(oldest, tick - max_age);
  while (!history_.empty() && history_[0].tick < oldest_kept) history_.pop_front();
  if (2 * free_rows_.size() > words_.size() / width_ + compaction_slack_rows) compact_rows();

  HistoryFrame& frame = history_.push_back();
  frame.tick = tick;
  frame.words = words_;
  if (frame.words.capacity() > 2 * words_.size()) frame.words.shrink_to_fit();

  by_age_.fill({});
  for (std::size_t i = 0; i < history_.size(); ++i) {
    if (const Tick age = tick - history_[i].tick; age <= max_age) by_age_[age] = history_[i].words;
  }
}

// Removes the free rows. Every frame of the history holds every row, so a free row wastes 256 times
// its size.
void EntityStore::compact_rows() {
  std::vector<std::size_t> kept_offsets{0};
  for (std::uint16_t& row : rows_) {
    if (row == 0) continue;
    kept_offsets.push_back(row * width_);
    row = kept_offsets.size() - 1;
  }
  free_rows_.clear();

  const auto compact = [&](std::vector<detail::Word>& words) {
    std::vector<detail::Word> kept(kept_offsets.size() * width_);
    for (std::size_t row = 0; row < kept_offsets.size(); ++row) {
      if (kept_offsets[row] >= words.size()) continue;
      std::copy_n(&words[kept_offsets[row]], width_, &kept[row * width_]);
    }
    words = std::move(kept);
  };
  compact(words_);
  for (std::size_t i = 0; i < history_.size(); ++i) compact(history_[i].words);
}

std::size_t EntityStore::history_bytes() const {
  std::size_t words = 0;
  for (std::size_t i = 0; i < history_.size(); ++i) words += history_[i].words.capacity();
  return words * sizeof(detail::Word);
}

std::vector<EntityId> EntityStore::ids_in_play() const {
  std::vector<EntityId> ids;
  for (std::size_t i = 0; i < slots_.size(); ++i) {
    if (slots_[i].in_play) ids.push_back(static_cast<EntityId>(i));
  }
  return ids;
}

// Only a server stall leaves gaps between frames, so the first index is nearly always right.
std::size_t EntityStore::frame_at(Tick tick) const {
  const auto last = static_cast<Tick>(history_.size()) - 1;
  auto frame = static_cast<std::size_t>(std::clamp<Tick>(tick - history_[0].tick, 0, last));
  while (frame > 0 && history_[frame].tick > tick) --frame;
  return frame;
}

std::optional<detail::SamplePair> EntityStore::at(EntityId id, ViewTime view_time) const {
  if (!in_play(id) || history_.empty()) return std::nullopt;

  const auto start = [&](std::size_t frame) { return history_[frame].tick * view_time_per_tick; };
  const std::size_t last = history_.size() - 1;
  const ViewTime second_ago = (last_tick_ - rate_.per_second()) * view_time_per_tick;
  view_time = std::clamp(view_time, std::max(start(0), second_ago), start(last));
  const std::size_t first = frame_at(view_time / view_time_per_tick);
  if (history_[first].tick <= slots_[index(id)].absent_until) return std::nullopt;

  const std::size_t second = std::min(first + 1, last);
  const ViewTime length = std::max<ViewTime>(start(second) - start(first), 1);
  const auto row = [&](std::size_t frame) {
    return detail::Words{history_[frame].words}.subspan(offset(id), width_);
  };
  const auto parts =
      static_cast<std::int32_t>((view_time - start(first)) * Fraction::whole / length);
  return detail::SamplePair{id, row(first), row(second), {parts}};
}

void EntityStore::require_reserved(EntityId id) const {
  if (index(id) >= slots_.size() || !slots_[index(id)].reserved) {
    throw std::logic_error{"there is no entity " + std::to_string(index(id))};
  }
}

}  // namespace tickwire
