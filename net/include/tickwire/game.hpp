// How a game describes itself to the library: the types and functions that the server and the
// client share. The library calls these functions on whichever thread uses the Server or Client, so
// they must not share state. docs/api.md has examples.
#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <string_view>

#include "tickwire/detail/physics_glue.hpp"
#include "tickwire/detail/records.hpp"
#include "tickwire/shared_physics.hpp"
#include "tickwire/types.hpp"

namespace tickwire {

/// A plain C++ struct that converts to and from a struct of the game's Cap'n Proto schema:
///
///     struct Steering {
///       using Schema = schema::Steering;
///       static Steering read(Schema::Reader from);
///       void write(Schema::Builder to) const;
///     };
///
/// Validate a peer's data in `read`, and only there: clamp a bad value, or throw BadMessage. `read`
/// must accept a struct that is all zero. It must copy any text or list, because the Reader and the
/// Builder are valid only during the call.
template <typename T>
concept Serializable =
    std::same_as<T, Nothing> || requires(const T value, typename T::Schema::Reader reader,
                                         typename T::Schema::Builder builder) {
      { T::read(reader) } -> std::same_as<T>;
      value.write(builder);
    };

/// The optional parts of a game. Derive your game from this, and redeclare the parts that it uses.
struct GameDefaults {
  /// A *patch* is one square chunk of editable scenery, such as terrain. It is a record that is
  /// sent to nearby clients. `move` may edit it, and the client predicts its own edits.
  using Patch = Nothing;
  /// The side of a patch, in the units of Place. At least a sixteenth of `view_range`.
  static constexpr std::int32_t patch_size = 0;
  /// How far from a player `move` may read or edit patches within one second. Patches within this
  /// distance are sent first. At most `view_range`.
  static constexpr std::int32_t patch_reach = 0;

  /// A record that each client gets in its snapshots, such as a timer or a score. Never predicted.
  using Status = Nothing;

  // The last types are messages: they are sent reliably, and may hold text and lists.

  /// What a client sends when it asks to join, such as the player's name.
  using Hello = Nothing;
  /// The level data that never changes. Each client gets it on joining.
  using Map = Nothing;
  /// From a client to the server, such as a chat line or a purchase.
  using Request = Nothing;
  /// From the server to clients, such as a chat line or an announcement.
  using Message = Nothing;

  // A game may also declare `Detail`, for state that needs text or lists, such as a name or an
  // inventory. See `World::set_detail`. For bodies that push each other, it may declare
  // `SharedPhysics`. See shared_physics.hpp.
};

/// The part of the world that `move` may use: the map and the patches. A Level is a view, valid as
/// long as the Server or Client that returned it. The Level passed to `move` is valid for that
/// call.
template <typename G>
class Level {
 public:
  using Patch = typename G::Patch;

  /// For the library's own use.
  Level(const typename G::Map& map, detail::Patches& patches) : map_{&map}, patches_{&patches} {}

  [[nodiscard]] const typename G::Map& map() const { return *map_; }

  /// Empty if no such patch exists or, on a client, if it has not arrived yet.
  [[nodiscard]] std::optional<Patch> patch(PatchKey key) const {
    const detail::Words words = patches_->find(key);
    if (words.empty()) return std::nullopt;
    return detail::from_words<Patch>(words);
  }

  /// On a client the change is only a prediction, which the server's result later replaces.
  void set_patch(PatchKey key, const Patch& patch) {
    patches_->store(key, detail::to_words(patch));
  }

 private:
  const typename G::Map* map_;
  detail::Patches* patches_;
};

/// A game is a struct, derived from GameDefaults, that declares the following.
///
/// Types:
/// - `Input` is one player's controls for one tick. All zero must mean that nothing is pressed. A
///   numbered Input on its way to the server is called a *command*.
/// - `Player` holds all the state that `move` reads or writes. Its owner receives it exactly.
/// - `Entity` is what clients see of other players and objects. Its `write` may quantise.
///
/// Input, Player, Entity, Patch and Status are *records*: fixed-size structs whose schemas have no
/// text, list or struct. They take at most 64, 192, 128, 192 and 128 bytes respectively. Put the
/// fields that change most often in the first 64 bits, which makes the deltas smaller.
///
/// Constants:
/// - `name` must be the same on the server and the client.
/// - `tick_rate` is from 10 to 128 a second.
/// - `snapshot_rate` is at least 5 a second, and divides `tick_rate`.
/// - `view_range` is how far a player sees, in the units of Place. A client is sent the nearest 255
///   entities in that range.
///
/// Static functions:
/// - `move` advances one player by one tick. The server runs it once for each command. The client
///   runs it to predict, and many times more when it replays commands. So it must be deterministic:
///   no clock, no other entity, no state of its own.
/// - `body` converts a Player to the Entity that is drawn and that others see.
/// - `place` gives an entity's position.
/// - `blend` interpolates between two states of an entity. It should copy the fields that cannot be
///   interpolated from the second state.
///
/// If a game breaks one of the limits above, constructing a Server or Client throws
/// std::logic_error.
///
/// A *warp* is a teleport. Player and Entity may have a counter named `warp`; increment it when a
/// player jumps to a new place, as on a respawn. Clients do not interpolate across the change, and
/// do not count it as a correction.
///
/// A *correction* is a snapshot whose Player differs from the prediction. A game with floats may
/// add `static double error(const Player&, const Player&)` and `static constexpr double tolerance`.
/// The client always adopts the server's Player, but only an error above the tolerance is smoothed
/// out and counted as a correction. Without these two, every difference is.
template <typename G>
concept Game = std::derived_from<G, GameDefaults> && Serializable<typename G::Input> &&
               Serializable<typename G::Player> && Serializable<typename G::Entity> &&
               Serializable<typename G::Patch> && Serializable<typename G::Status> &&
               Serializable<typename G::Hello> && Serializable<typename G::Map> &&
               Serializable<typename G::Request> && Serializable<typename G::Message> &&
               requires(typename G::Player player, const typename G::Input input,
                        const typename G::Entity entity, Level<G> level) {
                 { G::name } -> std::convertible_to<std::string_view>;
                 { G::tick_rate } -> std::convertible_to<int>;
                 { G::snapshot_rate } -> std::convertible_to<int>;
                 { G::view_range } -> std::convertible_to<std::int32_t>;
                 G::move(player, input, level);
                 { G::body(player) } -> std::same_as<typename G::Entity>;
                 { G::blend(entity, entity, Fraction{}) } -> std::same_as<typename G::Entity>;
                 { G::place(entity) } -> std::same_as<Place>;
               };

}  // namespace tickwire
