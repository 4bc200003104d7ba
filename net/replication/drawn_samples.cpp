#include "net/replication/drawn_samples.hpp"

#include <algorithm>

namespace tickwire {

std::optional<detail::SamplePair> drawn_samples(const ReplicatedState& state,
                                                const InterestSet& interest, std::size_t row,
                                                ClientView view) {
  const EntityId id = interest.ids()[row];
  if (!state.entities.in_play(id)) return std::nullopt;

  const TickRate rate{state.game.tick_rate};
  const Tick shown = view.time / view_time_per_tick;
  // A client that withholds its acknowledgements must not be rewound further.
  const Tick newest = std::max(view.newest_snapshot, shown);
  const Tick oldest = state.tick - std::min<Tick>(rate.per_second(), EntityStore::max_age);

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
  if (!from) return std::nullopt;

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

}  // namespace tickwire
