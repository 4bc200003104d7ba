#include "client/bots/light_crew.hpp"

#include "client/bots/client_view.hpp"
#include "net/base/random.hpp"
#include "world/bots/wander_tactic.hpp"

namespace bots {
namespace {

using namespace cubes;

// Long enough to span two snapshots.
constexpr int ticks_between_progress_checks = 6;

bool needs_no_view(BehaviourKind kind) {
  return kind == BehaviourKind::idle || kind == BehaviourKind::walk ||
         kind == BehaviourKind::crowd || kind == BehaviourKind::chatter;
}

/// Chats as a full bot does, but steers by the player in the newest snapshot.
class LightBot final : public tickwire::Bot<Cubes> {
 public:
  LightBot(std::unique_ptr<Bot> chatting, const tickwire::Role& role)
      : chatting_{std::move(chatting)},
        random_{~role.seed},
        tactic_{make_tactic(find_behaviour(role.behaviour)->behaviour, random_.next())} {}

  Hello hello() override { return chatting_->hello(); }
  void listen(tickwire::Client<Cubes>& client) override { chatting_->listen(client); }
  void ended(const tickwire::Ending& ending) override { chatting_->ended(ending); }

  // A tactic jumps whenever the player has not moved since the last tick. Without prediction that
  // is every other tick, so the jumps are chosen here.
  Input control(tickwire::Client<Cubes>& client, int /*seat*/) override {
    const Player self = client.confirmed_player();
    if (++ticks_ % ticks_between_progress_checks == 0) {
      blocked_ = within(self.at, std::exchange(checked_at_, self.at),
                        walk_speed * ticks_between_progress_checks / 2);
    }

    Input input = tactic_->next(ClientView{client}, self);
    input.jump = input.walk && (blocked_ || random_.one_in(ticks_between_jumps));
    return input;
  }

 private:
  std::unique_ptr<Bot> chatting_;
  tickwire::Random random_;
  std::unique_ptr<Tactic> tactic_;
  std::uint64_t ticks_ = 0;
  Point checked_at_;
  bool blocked_ = false;
};

}  // namespace

std::unique_ptr<tickwire::Bot<Cubes>> LightCrew::make_bot(const tickwire::Role& role) {
  if (role.index < full_bots_) return crew_.make_bot(role);

  tickwire::Role light = role;
  if (!needs_no_view(find_behaviour(role.behaviour)->behaviour)) light.behaviour = "walk";
  return std::make_unique<LightBot>(crew_.make_bot(light), light);
}

}  // namespace bots
