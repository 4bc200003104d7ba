// Lag compensation in a crowd. A client there gets distant entities only a few times a second, so
// it draws them from older samples than its view time suggests. This repeats the client's choice of
// samples, which net/prediction/interpolator.cpp makes.
#pragma once

#include <optional>

#include "net/replication/interest_set.hpp"

namespace tickwire {

/// How far a client extrapolates. Further would carry entities through walls, and they would
/// visibly snap back.
inline constexpr Duration extrapolation_limit = std::chrono::milliseconds{100};

/// What a client was showing when it made a command.
struct ClientView {
  ViewTime time = 0;
  /// The newest snapshot that it had.
  Tick newest_snapshot = 0;
};

/// The samples from which the client drew the member in `row`, if no snapshot was lost. Empty if it
/// had no recent one.
std::optional<detail::SamplePair> drawn_samples(const ReplicatedState& state,
                                                const InterestSet& interest, std::size_t row,
                                                ClientView view);

/// The same for an entity that has left the view. Empty if the client no longer drew it.
std::optional<detail::SamplePair> drawn_samples(const ReplicatedState& state,
                                                const InterestSet::FormerMember& former,
                                                ViewTime view_time);

}  // namespace tickwire
