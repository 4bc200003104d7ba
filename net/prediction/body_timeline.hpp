// One prediction of the shared bodies: a snapshot's set, and the steps taken since.
#pragma once

#include <array>
#include <span>

#include "net/wire/body_set.hpp"
#include "net/wire/command.hpp"
#include "tickwire/detail/client_core.hpp"

namespace tickwire {

/// The predicted Player of each seat. An empty seat has no words.
struct LocalPlayer {
  EntityId id{};
  std::span<detail::Word> words;
};
using LocalPlayers = std::array<LocalPlayer, max_seats>;

/// What a step needs of the game.
struct BodyStepper {
  const detail::GameInfo& game;
  detail::ClientHooks& hooks;
  detail::Patches& patches;
};

class BodyTimeline {
 public:
  BodyTimeline() = default;
  explicit BodyTimeline(BodySet start);

  /// Adds, replaces or removes the body of each local player.
  void set_players(const LocalPlayers& players, const detail::PhysicsInfo& physics);
  /// Keeps only the local players, or only one other body.
  void keep_local();
  void keep_only(EntityId id);
  void remove(EntityId id);

  /// The local players use the command. The others use their known Controls, and then guesses.
  void step(const Command& command, const BodyStepper& stepper);

  [[nodiscard]] const BodySet& start() const { return start_; }
  [[nodiscard]] const detail::BodyRows& current() const { return current_; }
  [[nodiscard]] bool is_local(EntityId id) const { return seat_of(id) < max_seats; }

  /// The body's last two states. Empty if this timeline does not have the body.
  [[nodiscard]] std::optional<detail::PredictionLayer> layer(EntityId id) const;

 private:
  [[nodiscard]] int seat_of(EntityId id) const;
  void put(const detail::BodyRow& row);

  BodySet start_;
  int steps_ = 0;
  std::array<EntityId, max_seats> local_{};
  detail::BodyRows previous_;
  detail::BodyRows current_;
};

}  // namespace tickwire
