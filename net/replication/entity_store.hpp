// Every entity on the server, quantised once for all clients, with a history of recent ticks. Lag
// compensation and delta baselines both read that history.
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
  /// An entity that came into play or warped. Interest sets must react to that at once.
  struct Appearance {
    Tick tick = 0;
    EntityId id{};
  };

  /// How many ticks back `recorded` reaches.
  static constexpr Tick max_age = 255;

  EntityStore(std::size_t width, TickRate rate);

  /// Allocates an id, which is not in play until `set` is called. Empty if no id is free.
  std::optional<EntityId> reserve();
  void set(EntityId id, detail::Words words, Place place, std::uint32_t warp);
  /// Takes an entity out of play, but keeps its id reserved.
  void hide(EntityId id);
  void release(EntityId id);

  /// Adds the current state to the history as `tick`. Later changes belong to a later tick.
  void record(Tick tick);

  [[nodiscard]] std::size_t width() const { return width_; }
  /// Every id ever given out is below this.
  [[nodiscard]] std::size_t id_limit() const { return slots_.size(); }
  /// Throws std::logic_error unless the id is reserved.
  void require_reserved(EntityId id) const;
  [[nodiscard]] bool in_play(EntityId id) const { return slots_[index(id)].in_play; }
  [[nodiscard]] Place place(EntityId id) const { return slots_[index(id)].place; }
  [[nodiscard]] std::uint32_t warp(EntityId id) const { return slots_[index(id)].warp; }
  [[nodiscard]] detail::Words words(EntityId id) const {
    return {words_.data() + offset(id), width_};
  }
  [[nodiscard]] std::vector<EntityId> ids_in_play() const;
  /// The entity's words `age` ticks before the last recorded tick. Meaningful only if the entity
  /// was in play then. All zero if `age` exceeds `max_age`.
  [[nodiscard]] const detail::Word* recorded(EntityId id, std::size_t age) const {
    const detail::Words frame = by_age_[std::min<std::size_t>(age, max_age + 1)];
    return offset(id) < frame.size() ? &frame[offset(id)] : zeros_.data();
  }
  /// The history's memory: at most about twice the size of 256 copies of the existing entities.
  [[nodiscard]] std::size_t history_bytes() const;
  /// Whether any entity has gone out of play since that tick was recorded.
  [[nodiscard]] bool any_removed_since(Tick tick) const { return last_removal_ >= tick; }

  /// The appearances of the last second, oldest first.
  [[nodiscard]] const std::deque<Appearance>& appearances() const { return appearances_; }

  /// Rewinds an entity to `view_time`, clamped to the last second. Empty if the entity is out of
  /// play now, or was not yet in play then.
  [[nodiscard]] std::optional<detail::SamplePair> at(EntityId id, ViewTime view_time) const;

 private:
  struct Slot {
    Place place;
    std::uint32_t warp = 0;
    bool reserved = false;
    bool in_play = false;
    /// The last tick recorded before the entity came into play.
    Tick absent_until = 0;
  };

  struct HistoryFrame {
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
  /// The index of the last frame at or before `tick`, or 0 if every frame is later.
  [[nodiscard]] std::size_t frame_at(Tick tick) const;

  std::size_t width_;
  TickRate rate_;
  Tick last_tick_ = 0;
  Tick last_removal_ = -1;
  std::vector<Slot> slots_;
  /// Maps each id to its row in `words_` and in every frame. Free ids map to row 0, which is zero.
  std::vector<std::uint16_t> rows_ = std::vector<std::uint16_t>(1);
  std::vector<std::uint16_t> free_rows_;
  std::vector<detail::Word> words_;
  std::deque<Released> released_;
  std::vector<EntityId> appearing_;
  std::deque<Appearance> appearances_;
  PooledQueue<HistoryFrame> history_;
  std::array<detail::Words, max_age + 2> by_age_;
  std::vector<detail::Word> zeros_ = std::vector<detail::Word>(width_);
};

}  // namespace tickwire
