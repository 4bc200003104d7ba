// Shared physics: bodies, such as a ball and the players near it, that the server and each client
// step with the same function. The client predicts them all, and rolls back on each snapshot.
// docs/shared-physics.md has an example. Any thread may hold a copy of these types.
#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "tickwire/types.hpp"

namespace tickwire {

template <typename G>
class Level;

template <typename Body, typename Controls>
struct SharedBody {
  const EntityId id{};
  Body body{};
  /// Set if the body is a player's.
  const std::optional<Controls> controls{};
  /// Set this to remove the body and its entity after the step. Ignored for a player.
  bool removed = false;
};

/// The argument of the game's shared `step`.
template <typename Body, typename Controls>
struct SharedStep {
  struct Spawn {
    /// The player who made it. Only that player's client predicts the spawn.
    EntityId player{};
    Body body{};
  };

  /// In order of id. The server passes every body, and a client only those that it predicts.
  std::span<SharedBody<Body, Controls>> bodies{};
  /// Add new bodies here, such as projectiles. Each gets an entity, and moves from the next step.
  std::vector<Spawn> spawns{};
};

/// A game opts in by declaring a struct named `SharedPhysics`, with the following.
///
/// Two records, which every client nearby is sent, so they must hold no secrets:
/// - `Body` holds all the state that `step` reads or writes, in at most 64 bytes. It is serialized
///   after each step on both sides, so its `write` may quantise. It may have a `warp` counter.
/// - `Controls` is the part of the Input that `step` reads, in at most 16 bytes.
///
/// Static functions, which must all be deterministic:
/// - `step` advances the bodies by one tick. It runs once a tick, after `move` and `Rules::act`,
///   and before `Rules::step`. It must work on any subset of the bodies.
/// - `body_of` returns a player's Body, or nothing if only `move` moves this player now. While a
///   player has a Body, `move` must not change it.
/// - `set_body` copies a Body into the Player, so that `body_of` returns it unchanged.
/// - `draw` copies what is visible of a Body into an Entity.
/// - `range` is how near a client's player must be for the client to predict this body, in the
///   units of Place.
/// - `controls` takes the Controls from an Input.
/// - `merge` makes one tick's Controls from two, when the server catches up. Keep every press.
/// - `guess` returns the Controls to assume, `ticks` after the last known ones. Keep what is held,
///   drop what was pressed, and let go after a while.
///
/// Optional members:
/// - `static constexpr int predicted_spawns`, up to 16, is how many bodies a player can spawn
///   within one round trip and see at once. Without it, they appear when the server's arrive.
/// - `error` and `tolerance` do for two Bodies what the game's own do for two Players.
template <typename P, typename G>
concept SharedPhysicsOf =
    requires(SharedStep<typename P::Body, typename P::Controls> step, const Level<G> level,
             typename G::Player player, const typename G::Player const_player,
             typename G::Entity entity, const typename G::Input input, const typename P::Body body,
             const typename P::Controls controls) {
      P::step(step, level);
      { P::body_of(const_player) } -> std::convertible_to<std::optional<typename P::Body>>;
      P::set_body(player, body);
      P::draw(body, entity);
      { P::range(body) } -> std::convertible_to<std::int32_t>;
      { P::controls(input) } -> std::same_as<typename P::Controls>;
      { P::merge(controls, controls) } -> std::same_as<typename P::Controls>;
      { P::guess(controls, 1) } -> std::same_as<typename P::Controls>;
    };

}  // namespace tickwire
