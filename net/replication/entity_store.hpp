// Every entity on the server, quantised once for all clients, and its recent past, which rewinds
// and baselines share.
#pragma once

#include <algorithm>
#include <array>
#include <deque>
#include <optional>
#include <vector>

#include "net/base/pooled_queue.hpp"
#include "net/base/ticks.hpp"
#include "tickwire/detail/records.hpp"

namespace tickwire {

class EntityStore {
 public:
  /// An entity that came into play or warped, which views must notice at once.
  struct Appearance {
    Tick tick = 0;
    EntityId id{};
  };

  /// How far back `recorded` reaches.
  static constexpr Tick max_age = 255;

  EntityStore(std::size_t width, TickRate rate);

  /// An id that is not in play until it is `set`. Empty if there is none left.
  std::optional<EntityId> reserve();
  void set(EntityId id, detail::Words words, Place place, std::uint32_t warp);
  /// Out of play, keeping its id.
  void hide(EntityId id);
  void release(EntityId id);

  /// Ends a tick. Later changes belong to a later one.
  void record(Tick tick);

  [[nodiscard]] std::size_t width() const { return width_; }
  /// Every id ever given out is below this.
  [[nodiscard]] std::size_t id_limit() const { return slots_.size(); }
  [[nodiscard]] bool in_play(EntityId id) const { return slots_[index(id)].in_play; }
  [[nodiscard]] Place place(EntityId id) const { return slots_[index(id)].place; }
  [[nodiscard]] detail::Words words(EntityId id) const {
    return {words_.data() + offset(id), width_};
  }
  [[nodiscard]] std::vector<EntityId> ids_in_play() const;
  /// Its words so many ticks before the last one recorded, if it was in play then. All zero for an
  /// age past `max_age`.
  [[nodiscard]] const detail::Word* recorded(EntityId id, std::size_t age) const {
    const detail::Words frame = by_age_[std::min<std::size_t>(age, max_age + 1)];
    return offset(id) < frame.size() ? &frame[offset(id)] : zeros_.data();
  }
  /// What the past takes: at most about twice what 256 copies of the living entities would.
  [[nodiscard]] std::size_t history_bytes() const;
  /// Whether any entity has gone out of play since that tick was recorded.
  [[nodiscard]] bool any_removed_since(Tick tick) const { return last_removal_ >= tick; }

  /// Of the last second, oldest first.
  [[nodiscard]] const std::deque<Appearance>& appearances() const { return appearances_; }

  /// An entity at a moment, clamped to the last second. Empty if it was not in play yet.
  [[nodiscard]] std::optional<detail::SamplePair> at(EntityId id, ViewTime view_time) const;

 private:
  struct Slot {
    Place place;
    std::uint32_t warp = 0;
    bool reserved = false;
    bool in_play = false;
    /// The last tick recorded before it came into play.
    Tick absent_until = 0;
  };

  struct Frame {
    Tick tick = 0;
    std::vector<detail::Word> words;
  };

  struct Released {
    Tick tick = 0;
    EntityId id{};
  };

  static std::size_t index(EntityId id) { return static_cast<std::size_t>(id); }
  [[nodiscard]] std::size_t offset(EntityId id) const { return rows_[index(id)] * width_; }
  void compact_rows();
  Slot& reserved_slot(EntityId id);
  /// The last one that is no later, or else the first.
  [[nodiscard]] std::size_t frame_at(Tick tick) const;

  std::size_t width_;
  TickRate rate_;
  Tick last_tick_ = 0;
  Tick last_removal_ = -1;
  std::vector<Slot> slots_;
  /// By id: its row in `words_` and in each frame. Row 0 is all zero, for the ids that are free.
  std::vector<std::uint16_t> rows_ = std::vector<std::uint16_t>(1);
  std::vector<std::uint16_t> free_rows_;
  std::vector<detail::Word> words_;
  std::deque<Released> released_;
  std::vector<EntityId> appearing_;
  std::deque<Appearance> appearances_;
  PooledQueue<Frame> history_;
  std::array<detail::Words, max_age + 2> by_age_;
  std::vector<detail::Word> zeros_ = std::vector<detail::Word>(width_);
};

}  // namespace tickwire
