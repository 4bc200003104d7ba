// Finds the entities that belong in a view.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "net/replication/replicated_state.hpp"

namespace tickwire {

struct Neighbour {
  /// To the nearest eye.
  std::int64_t squared_distance = 0;
  EntityId id{};

  friend auto operator<=>(const Neighbour&, const Neighbour&) = default;
};

/// Keeps its memory from one search to the next.
class NearestSearch {
 public:
  /// The nearest in range, by rising id, valid until the next search. `members` count as a little
  /// nearer, so that nothing flickers at the edge of the range or of a crowd. `squared_radius_hint`
  /// is a squared distance that may hold a full view: it changes the cost, and never the result.
  std::span<const Neighbour> find(ReplicatedState& state, std::span<const EntityId> viewers,
                                  std::span<const EntityId> members,
                                  std::optional<std::int64_t> squared_radius_hint);

 private:
  void choose_for_one(ReplicatedState& state, std::span<const EntityId> viewers,
                      std::optional<std::int64_t> squared_radius_hint);
  void choose_for_several(ReplicatedState& state, std::span<const EntityId> viewers);
  std::span<Neighbour> collect(ReplicatedState& state, EntityId viewer,
                               std::span<const EntityId> viewers, std::int64_t range);
  /// False if it was chosen already.
  bool choose(Neighbour neighbour);
  void list_chosen();

  std::vector<Neighbour> candidates_;
  std::vector<Neighbour> runners_up_;
  std::vector<Neighbour> found_;
  /// By id. The flags are all clear between searches.
  std::vector<std::uint8_t> is_member_;
  std::vector<std::uint64_t> chosen_bits_;
  std::vector<std::int64_t> chosen_distances_;
};

}  // namespace tickwire
