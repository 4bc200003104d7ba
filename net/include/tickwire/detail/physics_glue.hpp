// Converts between the cores' raw words and the types of one game's SharedPhysics.
#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

#include "tickwire/detail/physics_core.hpp"
#include "tickwire/shared_physics.hpp"

namespace tickwire::detail {

template <typename Padded, typename T>
Padded to_padded_words(const T& record) {
  static_assert(word_count<T> <= std::tuple_size_v<Padded>,
                "a shared Body takes at most 64 bytes, and its Controls at most 16");
  Padded words{};
  std::ranges::copy(to_words(record), words.begin());
  return words;
}

template <HasPhysics G>
struct PhysicsGlue {
  using P = typename G::SharedPhysics;
  using Body = typename P::Body;
  using Controls = typename P::Controls;
  using Player = typename G::Player;

  static_assert(SharedPhysicsOf<P, G>);

  static BodyWords body_words(const Body& body) { return to_padded_words<BodyWords>(body); }

  static std::optional<BodyWords> words_of(const Player& player) {
    const std::optional<Body> body = P::body_of(player);
    return body ? std::optional{body_words(*body)} : std::nullopt;
  }

  static std::optional<BodyWords> body_of(Words player) {
    return words_of(from_words<Player>(player));
  }

  static void set_body(std::span<Word> words, const BodyWords& body) {
    auto player = from_words<Player>(words);
    P::set_body(player, from_words<Body>(body));
    std::ranges::copy(to_words(player), words.begin());
  }

  static std::int32_t range(const BodyWords& body) { return P::range(from_words<Body>(body)); }

  static ControlsWords controls(Words input) {
    return to_padded_words<ControlsWords>(P::controls(from_words<typename G::Input>(input)));
  }

  static ControlsWords merge(const ControlsWords& earlier, const ControlsWords& later) {
    return to_padded_words<ControlsWords>(
        P::merge(from_words<Controls>(earlier), from_words<Controls>(later)));
  }

  static ControlsWords guess(const ControlsWords& last, int ticks) {
    return to_padded_words<ControlsWords>(P::guess(from_words<Controls>(last), ticks));
  }

  static bool is_correction(const BodyWords& predicted, const BodyWords& actual) {
    if (predicted == actual) return false;
    const auto ours = from_words<Body>(predicted);
    const auto theirs = from_words<Body>(actual);
    if (warp_of(ours) != warp_of(theirs)) return false;
    if constexpr (requires { P::tolerance; }) {
      return P::error(ours, theirs) > P::tolerance;
    } else {
      return to_words(ours) != to_words(theirs);
    }
  }

  /// Erases the rows of removed bodies, and returns the new ones.
  static std::vector<BodySpawn> step(BodyRows& rows, const Level<G>& level) {
    std::vector<SharedBody<Body, Controls>> bodies;
    bodies.reserve(rows.size());
    for (const auto& [id, body, controls] : rows) {
      bodies.push_back({id, from_words<Body>(body),
                        controls ? std::optional{from_words<Controls>(*controls)} : std::nullopt});
    }

    SharedStep<Body, Controls> shared{bodies};
    P::step(shared, level);

    std::size_t kept = 0;
    for (std::size_t i = 0; i < rows.size(); ++i) {
      if (bodies[i].removed && !bodies[i].controls) continue;
      rows[kept++] = {bodies[i].id, body_words(bodies[i].body), rows[i].controls};
    }
    rows.resize(kept);

    std::vector<BodySpawn> spawns;
    spawns.reserve(shared.spawns.size());
    for (const auto& [player, body] : shared.spawns) spawns.push_back({player, body_words(body)});
    return spawns;
  }

  static constexpr int predicted_spawns() {
    if constexpr (requires { P::predicted_spawns; }) {
      return P::predicted_spawns;
    } else {
      return 0;
    }
  }
};

template <typename G>
const PhysicsInfo* physics_of() {
  if constexpr (HasPhysics<G>) {
    using Glue = PhysicsGlue<G>;
    static const PhysicsInfo info{.body_words = checked_word_count<BodyOf<G>>("Body"),
                                  .controls_words = checked_word_count<ControlsOf<G>>("Controls"),
                                  .predicted_spawns = Glue::predicted_spawns(),
                                  .body_of = Glue::body_of,
                                  .set_body = Glue::set_body,
                                  .range = Glue::range,
                                  .controls = Glue::controls,
                                  .merge = Glue::merge,
                                  .guess = Glue::guess,
                                  .is_correction = Glue::is_correction};
    return &info;
  } else {
    static_assert(
        !requires { typename G::SharedPhysics; },
        "the game's SharedPhysics must be complete, and have a record named Body");
    return nullptr;
  }
}

/// The cores call this only for a game that has shared physics.
template <typename G>
std::vector<BodySpawn> run_shared_step([[maybe_unused]] BodyRows& rows,
                                       [[maybe_unused]] const Level<G>& level) {
  if constexpr (HasPhysics<G>) {
    return PhysicsGlue<G>::step(rows, level);
  } else {
    return {};
  }
}

}  // namespace tickwire::detail
