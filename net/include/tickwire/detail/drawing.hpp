// Makes the entities that a client draws, from the predicted and interpolated states in its core.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "tickwire/detail/client_core.hpp"
#include "tickwire/game.hpp"

namespace tickwire::detail {

/// Each layer is interpolated, then faded in over the older ones. The layers hold `Record`s.
template <Game G, typename Record, typename ToEntity>
typename G::Entity blend_layers(std::span<const PredictionLayer> layers, ToEntity to_entity) {
  using Entity = typename G::Entity;

  std::optional<Entity> shown;
  std::uint32_t shown_warp = 0;
  for (const PredictionLayer& layer : layers) {
    const auto previous = from_words<Record>(layer.previous);
    const auto current = from_words<Record>(layer.current);
    const Entity from = to_entity(previous);
    const Entity to = to_entity(current);
    // The `warp` counter may be in the record, the Entity or both.
    const std::uint32_t warp = warp_of(current) + warp_of(to);

    const bool warps = warp_of(previous) + warp_of(from) != warp;
    const Entity now = warps ? to : G::blend(from, to, layer.progress);
    // Do not blend two layers if only one of them has warped.
    shown = shown && shown_warp == warp ? G::blend(*shown, now, layer.weight) : now;
    shown_warp = warp;
  }
  return *shown;
}

/// `base` supplies the fields that the game's `draw` does not set.
template <HasPhysics G>
typename G::Entity blend_body_layers(std::span<const PredictionLayer> layers,
                                     const typename G::Entity& base) {
  return blend_layers<G, BodyOf<G>>(layers, [&](const BodyOf<G>& body) {
    typename G::Entity entity = base;
    G::SharedPhysics::draw(body, entity);
    return entity;
  });
}

template <Game G>
typename G::Entity draw_player(ClientCore& core, int seat) {
  using Player = typename G::Player;
  auto entity = blend_layers<G, Player>(core.prediction_layers(seat),
                                        [](const Player& player) { return G::body(player); });
  if constexpr (HasPhysics<G>) {
    const auto layers = core.bodies()->player_layers(core.id(seat));
    if (!layers.empty()) return blend_body_layers<G>(layers, entity);
  }
  return entity;
}

template <HasPhysics G>
void draw_predicted_body(const ShownBody& body, std::vector<Sighting<typename G::Entity>>& seen) {
  using Entity = typename G::Entity;
  const auto found = std::ranges::lower_bound(seen, body.id, {}, &Sighting<Entity>::id);
  const bool interpolated = found != seen.end() && found->id == body.id;
  if (body.layers.empty()) {
    if (interpolated) seen.erase(found);
    return;
  }

  const Entity newest = body.entity.empty() ? Entity{} : from_words<Entity>(body.entity);
  const Entity predicted = blend_body_layers<G>(body.layers, newest);
  if (!interpolated) {
    seen.insert(found, {body.id, predicted});
    return;
  }

  // If only one of the two has warped, they are not blended, and the later one is drawn.
  const std::uint32_t warp = warp_of(found->entity);
  if (body.weight.parts == Fraction::whole || warp != warp_of(newest)) {
    found->entity = predicted;
  } else if (warp == warp_of(predicted)) {
    found->entity = G::blend(found->entity, predicted, body.weight);
  }
}

/// Every entity but the local players, in order of id.
template <Game G>
std::vector<Sighting<typename G::Entity>> draw_entities(ClientCore& core) {
  const auto pairs = core.entities();
  std::vector<Sighting<typename G::Entity>> seen;
  seen.reserve(pairs.size());
  for (const SamplePair& pair : pairs) seen.push_back({pair.id, interpolate<G>(pair)});

  if constexpr (HasPhysics<G>) {
    if (PredictedBodies* const bodies = core.bodies()) {
      for (const ShownBody& body : bodies->shown()) draw_predicted_body<G>(body, seen);
    }
  }
  return seen;
}

}  // namespace tickwire::detail
