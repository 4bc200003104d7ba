// What a game tells the library on both sides of the connection. The library calls a game's
// functions on whichever thread uses its Server or Client, so they must share no state.
#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <string_view>

#include "tickwire/detail/records.hpp"
#include "tickwire/types.hpp"

namespace tickwire {

/// A plain struct that travels as a struct of the game's Cap'n Proto schema:
///
///     struct Steering {
///       using Schema = schema::Steering;
///       static Steering read(Schema::Reader from);
///       void write(Schema::Builder to) const;
///     };
///
/// `read` is the one place to check what a peer sent. It clamps, or throws BadMessage. It must
/// accept a struct that is all zero, and copy any text or list: neither argument outlives the call.
template <typename T>
concept Serializable =
    std::same_as<T, Nothing> || requires(const T value, typename T::Schema::Reader reader,
                                         typename T::Schema::Builder builder) {
      { T::read(reader) } -> std::same_as<T>;
      value.write(builder);
    };

/// Derive a game from this, and declare again whatever it has.
struct GameDefaults {
  /// A record of editable scenery, sent to those near it and predicted.
  using Patch = Nothing;
  /// A patch's side, in the units of Place. At least a sixteenth of `view_range`.
  static constexpr std::int32_t patch_size = 0;
  /// How far from a player `move` may read or edit within a second. Such patches are sent first.
  static constexpr std::int32_t patch_reach = 0;

  /// A record for one connection, such as a timer or a score. Never predicted.
  using Status = Nothing;

  /// Messages, which may hold text and lists: what a joining player says of themself, the fixed
  /// level data that they get back, and then what goes up and what comes down.
  using Hello = Nothing;
  using Map = Nothing;
  using Request = Nothing;
  using Message = Nothing;
};

/// What `move` may see of the world. A view, which lasts as long as the Server or Client that gave
/// it. The one given to `move` lasts for that call.
template <typename G>
class Level {
 public:
  using Patch = typename G::Patch;

  /// For the library.
  Level(const typename G::Map& map, detail::Patches& patches) : map_{&map}, patches_{&patches} {}

  [[nodiscard]] const typename G::Map& map() const { return *map_; }

  /// Empty where there is none, and on a client where none has arrived yet.
  [[nodiscard]] std::optional<Patch> patch(PatchKey key) const {
    const detail::Words words = patches_->find(key);
    if (words.empty()) return std::nullopt;
    return detail::from_words<Patch>(words);
  }

  /// On a client the change is a prediction, which lasts until the server has answered.
  void set_patch(PatchKey key, const Patch& patch) {
    patches_->store(key, detail::to_words(patch));
  }

 private:
  const typename G::Map* map_;
  detail::Patches* patches_;
};

/// Input, Player, Entity, Patch and Status are *records*: their schemas have no text, list or
/// struct, and take at most 64, 192, 128, 192 and 128 bytes. Put the fields that change most in the
/// first 64 bits.
///
/// - `name` must be the same at both ends.
/// - `tick_rate` is from 10 to 128 a second. `snapshot_rate` is at least 5, and divides it.
/// - `view_range` is how far a player sees, in the units of Place. The nearest 255 are sent.
/// - `Input` is one tick of one player's controls. All zero means that nothing is pressed.
/// - `Player` holds all that `move` reads or writes. Its owner gets it exactly.
/// - `Entity` is what others see. Its `write` may quantise.
/// - `move` is one tick of one player. It must be deterministic: no clock, no other entity, no
///   state of its own. A client runs it many times for the same tick.
/// - `body` is a player as an entity, and `place` says where an entity is.
/// - `blend` takes whatever cannot be mixed from its second entity.
///
/// A Server or Client of a game that breaks one of these limits throws std::logic_error.
///
/// Player and Entity may have a counter named `warp`. When it changes, as on a respawn, nothing is
/// blended across the change and no correction is counted.
///
/// A game with floats may add `static double error(const Player&, const Player&)` and
/// `static constexpr double tolerance`. A client always takes over the server's Player, but only an
/// error above the tolerance is eased and counted as a correction. Without them, any difference is.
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
