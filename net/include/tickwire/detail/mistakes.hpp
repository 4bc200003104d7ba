// Finds declarations in a game that compile, but cannot do what their author meant. Released games
// must still build, so each is a compiler warning and a failure of the lab's checker, not an error.
#pragma once

#include <concepts>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#define TICKWIRE_DETAIL_MOVE_MISTAKE                                                           \
  "the game's `move` changes only a copy of the Player, so nobody moves; its first parameter " \
  "must be `Player&`"
#define TICKWIRE_DETAIL_ERROR_MISTAKE \
  "the game's `error` is ignored; it must be `static double error(const Player&, const Player&)`"

namespace tickwire {

template <typename G>
class Level;

namespace detail {

/// Binds to a `const T&` parameter, but cannot initialise a `T` parameter.
template <typename T>
struct OnlyConstReference {
  template <std::same_as<const T> Const>
  operator Const&() const;
};

// The braces rule out a deduced parameter, since `auto&&` also accepts a temporary. A `move` that
// takes a `const Player&` and returns nothing is no mistake: it may only edit patches.
template <typename G, typename Player = typename G::Player>
concept MoveTakesACopy = requires(Player player, const typename G::Input input, Level<G> level) {
  G::move({std::move(player)}, input, level);
  G::move(std::move(player), input, level);
  requires(std::same_as<decltype(G::move(player, input, level)), Player> ||
           !requires { G::move(OnlyConstReference<Player>{}, input, level); });
};

template <typename T>
struct NotCopyable : T {
  NotCopyable(const NotCopyable&) = delete;
};

// As in `move(auto player, ...)`.
template <typename G, typename Player = typename G::Player>
concept MoveDeducesACopy =
    !std::is_final_v<Player> &&
    requires(Player player, const typename G::Input input, Level<G> level) {
      G::move(std::move(player), input, level);
      requires !requires(NotCopyable<Player>& pinned) { G::move(pinned, input, level); };
    };

template <typename G>
concept MoveChangesACopy = MoveTakesACopy<G> || MoveDeducesACopy<G>;

template <typename G, typename Player = typename G::Player>
concept ErrorIsIgnored =
    !requires(const Player player) { G::error(player, player); } &&
    (requires(G game, Player player) { game.error(player, player); } || requires {
      &G::error;
      G::tolerance;
    });

template <typename G>
[[deprecated(TICKWIRE_DETAIL_MOVE_MISTAKE)]] std::string_view mistake_in_move() {
  return TICKWIRE_DETAIL_MOVE_MISTAKE;
}

template <typename G>
[[deprecated(TICKWIRE_DETAIL_ERROR_MISTAKE)]] std::string_view mistake_in_error() {
  return TICKWIRE_DETAIL_ERROR_MISTAKE;
}

}  // namespace detail
}  // namespace tickwire

#undef TICKWIRE_DETAIL_MOVE_MISTAKE
#undef TICKWIRE_DETAIL_ERROR_MISTAKE

// Clang hides warnings from installed headers, unless a line marker makes the code ordinary again.
// Only a system header may hold such a marker under -pedantic. The last pragma overrides -Werror.
// clang-format off
#pragma GCC system_header
# 1 "<tickwire>"
// clang-format on
#pragma GCC diagnostic push
#pragma GCC diagnostic warning "-Wdeprecated-declarations"

namespace tickwire::detail {

/// Instantiating this prints the warnings.
template <typename G>
std::vector<std::string_view> mistakes_of() {
  std::vector<std::string_view> mistakes;
  if constexpr (MoveChangesACopy<G>) mistakes.push_back(mistake_in_move<G>());
  if constexpr (ErrorIsIgnored<G>) mistakes.push_back(mistake_in_error<G>());
  return mistakes;
}

}  // namespace tickwire::detail

#pragma GCC diagnostic pop
