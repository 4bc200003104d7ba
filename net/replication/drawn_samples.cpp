#include "net/replication/drawn_samples.hpp"

#include <algorithm>

namespace tickwire {
namespace {

// The furthest member of a crowd is in every eighth snapshot, and the view may be a little later.
constexpr Tick max_snapshots_between_sends = 12;

Tick oldest_rewind(const ReplicatedState& state) {
  return state.tick - std::min<Tick>(state.game.tick_rate, EntityStore::max_age);
}

// A client that withholds its acknowledgements gets few snapshots, and must not gain by that.
bool is_recent(const ReplicatedState& state, Tick sent, Tick shown) {
  const Tick snapshot_interval = state.game.tick_rate / state.game.snapshot_rate;
  return shown - sent <= max_snapshots_between_sends * snapshot_interval;
}

}  // namespace

std::optional<detail::SamplePair> drawn_samples(const ReplicatedState& state,
                                                const InterestSet& interest, std::size_t row,
                                                ClientView view) {
  const EntityId id = interest.ids()[row];
  if (!state.entities.in_play(id)) return std::nullopt;

  const TickRate rate{state.game.tick_rate};
  // A client must not be judged in the future, whatever time it claims.
  view.time = std::min(view.time, state.tick * view_time_per_tick);
  const Tick shown = view.time / view_time_per_tick;
  const Tick newest = std::max(view.newest_snapshot, shown);
  const Tick oldest = oldest_rewind(state);

  std::optional<Tick> earlier;
  std::optional<Tick> from;
  std::optional<Tick> to;
  interest.for_each_send(row, [&](Tick sent) {
    if (sent > newest || sent < oldest) return;
    if (sent > shown) {
      to = sent;
    } else if (!from) {
      from = sent;
    } else if (!earlier) {
      earlier = sent;
    }
  });
  if (!from || !is_recent(state, *from, shown)) return std::nullopt;

  const auto pair = [&](Tick first, Tick second, ViewTime time) {
    const auto words = [&](Tick tick) {
      return detail::Words{state.entities.recorded(id, state.tick - tick), state.entities.width()};
    };
    const ViewTime length = std::max<ViewTime>((second - first) * view_time_per_tick, 1);
    const ViewTime parts = (time - first * view_time_per_tick) * Fraction::whole / length;
    return detail::SamplePair{id, words(first), words(second), {static_cast<std::int32_t>(parts)}};
  };
  if (to) return pair(*from, *to, view.time);
  if (!earlier) return pair(*from, *from, *from * view_time_per_tick);

  const Tick last = *from + rate.whole_ticks(extrapolation_limit);
  return pair(*earlier, *from, std::min(view.time, last * view_time_per_tick));
}

std::optional<detail::SamplePair> drawn_samples(const ReplicatedState& state,
                                                const InterestSet::FormerMember& former,
                                                ViewTime view_time) {
  const Tick shown = view_time / view_time_per_tick;
  if (shown >= former.dropped || former.last_sent < oldest_rewind(state) ||
      !is_recent(state, former.last_sent, shown)) {
    return std::nullopt;
  }
  return state.entities.at(former.id, std::min(view_time, former.last_sent * view_time_per_tick));
}

}  // namespace tickwire
