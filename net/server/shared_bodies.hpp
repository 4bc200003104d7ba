// The server's side of shared physics. Every body takes exactly one step a tick, however many
// commands its player's queue gave, since clients assume one step for each of their commands.
#pragma once

#include <map>
#include <vector>

#include "net/server/body_sender.hpp"
#include "net/server/sessions.hpp"

namespace tickwire {

class SharedBodies {
 public:
  /// Throws std::logic_error if the game's records leave no room for a body in a snapshot.
  SharedBodies(detail::ServerHooks& hooks, ReplicatedState& state);

  /// These three are for *objects*, the bodies that are not players.
  void set(EntityId id, const detail::BodyWords& body);
  void remove(EntityId id) { objects_.erase(id); }
  [[nodiscard]] const detail::BodyWords* find_object(EntityId id) const;

  /// Call after the tick's commands.
  void step(const Sessions& sessions);
  /// Call after the rules' last change of the tick. Updates the objects' entities, and `all`.
  void publish(const Sessions& sessions);

  /// In order of id.
  [[nodiscard]] const std::vector<OfferedBody>& all() const { return offered_; }
  [[nodiscard]] std::vector<EntityId> spawn_ids(EntityId player) const;

 private:
  struct PlayerState {
    Seat seat;
    detail::BodyWords body{};
    /// From the last command, and how many ticks ago that was applied.
    detail::ControlsWords last_known{};
    int ticks_guessed = 0;
    /// Of the last step.
    detail::ControlsWords used{};
    /// Reserved in advance, so that a predicted spawn has the id that it will keep.
    std::vector<EntityId> spawn_ids{};
    bool has_body = true;
  };

  void update_players(const Sessions& sessions);
  void choose_controls(PlayerState& player, const Session& session) const;
  [[nodiscard]] detail::ControlsWords controls_of(const Command& command, Seat seat) const;
  void put(EntityId id, const detail::BodyWords& body, detail::Words entity);
  void spawn(const detail::BodySpawn& spawn);

  detail::ServerHooks& hooks_;
  ReplicatedState& state_;
  const detail::PhysicsInfo* physics_;
  std::map<EntityId, detail::BodyWords> objects_;
  std::map<EntityId, PlayerState> players_;
  std::vector<OfferedBody> offered_;
};

}  // namespace tickwire
