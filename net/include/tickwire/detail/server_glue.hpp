// Implements ServerHooks for one game, by decoding the core's data and calling the game's Rules.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "tickwire/detail/observer.hpp"
#include "tickwire/detail/server_core.hpp"
#include "tickwire/game.hpp"

namespace tickwire {

template <Game G>
class Rules;
template <Game G>
class World;

namespace detail {

template <Game G>
class ServerGlue final : public ServerHooks {
 public:
  /// `world` may point to an object that is not constructed yet.
  ServerGlue(Rules<G>& rules, World<G>* world) : rules_{rules}, world_{world} {}

  Observer* observer = nullptr;

 private:
  using Hello = typename G::Hello;
  using Input = typename G::Input;
  using Player = typename G::Player;

  PayloadWriter map() override { return to_payload(world_->map_); }

  std::optional<std::string> admit(const Applicant& who, PayloadReader hello) override {
    if (observer != nullptr) observer->on_message(Part::hello, hello);
    return rules_.admit(*world_, who, from_payload<Hello>(hello));
  }

  std::optional<std::string> admit_without_player(const Applicant& who,
                                                  PayloadReader hello) override {
    return rules_.admit_without_player(*world_, who, from_payload<Hello>(hello));
  }

  std::optional<std::string> admit_spectator(const Applicant& who, PayloadReader hello) override {
    return rules_.admit_spectator(*world_, who, from_payload<Hello>(hello));
  }

  void join_spectator(ClientId client, PayloadReader hello) override {
    rules_.join_spectator(*world_, client, from_payload<Hello>(hello));
  }

  void leave_spectator(ClientId client, Departure why) override {
    rules_.leave_spectator(*world_, client, why);
  }

  void join(Seat seat, PayloadReader hello) override {
    const std::size_t index = World<G>::index(seat.id);
    if (world_->players_.size() <= index) world_->players_.resize(index + 1);
    world_->players_[index] = rules_.join(*world_, seat, from_payload<Hello>(hello));
  }

  void leave(Seat seat, Departure why) override {
    rules_.leave(*world_, seat, why);
    world_->players_[World<G>::index(seat.id)].reset();
    world_->bots_.erase(seat.id);
  }

  void away(Seat seat) override { rules_.away(*world_, seat); }
  void back(Seat seat) override { rules_.back(*world_, seat); }

  void hear(ClientId client, PayloadReader request) override {
    if (observer != nullptr) observer->on_message(Part::request, request);
    rules_.hear(*world_, client, from_payload<typename G::Request>(request));
  }

  void check_inputs(Words inputs) override {
    if (observer != nullptr) observer->on_records(Part::input, inputs);
    check_records<Input>(inputs);
  }

  void apply(Seat seat, Words words) override {
    const auto input = from_words<Input>(words);
    Player& player = world_->player(seat.id);
    const Player before = player;
    if (observer != nullptr) observe_move(before, words);

    Level<G> level = world_->level();
    G::move(player, input, level);
    rules_.act(*world_, seat, input, before);
  }

  void observe_move(const Player& before, Words input) {
    const auto server_move = [&](Patches& patches, std::span<Word> after) {
      Player player = before;
      Level<G> level{world_->map_, patches};
      G::move(player, from_words<Input>(input), level);
      std::ranges::copy(to_words(player), after.begin());
    };
    observer->on_move(to_words(before), input, world_->core_->patches(), server_move);
  }

  void read_bot_controls(Seat seat, std::span<Word> input) override {
    std::ranges::copy(to_words(world_->bots_.at(seat.id)(seat)), input.begin());
  }

  void step() override { rules_.step(*world_); }

  Interest interest(Seat viewer, EntityId id, Words entity) override {
    return world_->interest_(viewer, id, from_words<typename G::Entity>(entity));
  }

  void publish_players() override {
    for (const Seat seat : world_->seats()) {
      world_->publish(seat.id, G::body(world_->player(seat.id)));
    }
  }

  void write_player(EntityId id, std::span<Word> out) override {
    std::ranges::copy(to_words(world_->player(id)), out.begin());
  }

  void write_status(ClientId client, std::span<Word> out) override {
    std::ranges::copy(to_words(rules_.status(*world_, client)), out.begin());
  }

  void write_spectator_status(std::span<Word> out) override {
    std::ranges::copy(to_words(rules_.spectator_status(*world_)), out.begin());
  }

  std::vector<PlayerBody> player_bodies() override {
    std::vector<PlayerBody> bodies;
    if constexpr (HasPhysics<G>) {
      for (const Seat seat : world_->seats()) {
        const auto body = PhysicsGlue<G>::words_of(world_->player(seat.id));
        if (body) bodies.push_back({seat, *body});
      }
    }
    return bodies;
  }

  std::vector<BodySpawn> step_bodies(BodyRows& rows) override {
    if (observer != nullptr) observer->on_shared_step(rows, world_->core_->patches());
    return run_shared_step(rows, world_->level());
  }

  void set_player_body([[maybe_unused]] EntityId id,
                       [[maybe_unused]] const BodyWords& body) override {
    if constexpr (HasPhysics<G>) {
      G::SharedPhysics::set_body(world_->player(id), from_words<BodyOf<G>>(body));
      if (observer != nullptr) observer->on_set_body(to_words(world_->player(id)), body);
    }
  }

  void draw_body([[maybe_unused]] EntityId id, [[maybe_unused]] const BodyWords& body,
                 [[maybe_unused]] Words words) override {
    if constexpr (HasPhysics<G>) {
      using Entity = typename G::Entity;
      Entity entity = words.empty() ? Entity{} : from_words<Entity>(words);
      G::SharedPhysics::draw(from_words<BodyOf<G>>(body), entity);
      world_->publish(id, entity);
    }
  }

  Rules<G>& rules_;
  World<G>* world_;
};

}  // namespace detail
}  // namespace tickwire
