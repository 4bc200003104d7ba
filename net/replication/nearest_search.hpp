// Finds the entities nearest to a client's players, which make up its interest set.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "net/replication/replicated_state.hpp"

namespace tickwire {

struct Neighbour {
  /// To the nearest viewer, divided by the square of the weight that an interest hook gave.
  std::int64_t squared_distance = 0;
  EntityId id{};

  friend auto operator<=>(const Neighbour&, const Neighbour&) = default;
};

/// Empty for a hidden entity. Ignores the spaces.
std::optional<double> weighted_squared_distance(Interest interest, Place viewer, Place entity);

/// Reuses its memory from one search to the next.
class NearestSearch {
 public:
  /// Returns the nearest entities in range, sorted by id and valid until the next search. Current
  /// `members` count as slightly nearer (hysteresis), so that nothing flickers at the edge of the
  /// range or of a crowd. `squared_radius_hint` is likely to enclose a full set. It affects only
  /// the speed, never the result. An interest hook is asked about the entities in range and the
  /// members, or with `ask_about_all` about every entity.
  std::span<const Neighbour> find(ReplicatedState& state, std::span<const Viewer> viewers,
                                  std::span<const EntityId> members,
                                  std::optional<std::int64_t> squared_radius_hint,
                                  bool ask_about_all);

 private:
  void choose_for_one(ReplicatedState& state, std::span<const Viewer> viewers,
                      std::optional<std::int64_t> squared_radius_hint);
  void choose_for_several(ReplicatedState& state, std::span<const Viewer> viewers);
  std::span<Neighbour> collect(ReplicatedState& state, const Viewer& viewer,
                               std::span<const Viewer> viewers, std::int64_t range);
  std::span<Neighbour> collect_with_hook(ReplicatedState& state, const Viewer& viewer,
                                         std::span<const Viewer> viewers);
  /// Returns false if the entity was already chosen.
  bool choose(Neighbour neighbour);
  void list_chosen();

  /// Of the current search.
  std::span<const EntityId> members_;
  bool ask_about_all_ = false;

  std::vector<Neighbour> candidates_;
  std::vector<Neighbour> runners_up_;
  std::vector<Neighbour> found_;
  /// Indexed by id. The flags and bits are all zero between searches.
  std::vector<std::uint8_t> is_member_;
  std::vector<std::uint64_t> chosen_bits_;
  std::vector<std::int64_t> chosen_distances_;
};

}  // namespace tickwire
