#include "server/server_bots.hpp"

#include <fmt/format.h>

#include <memory>

#include "net/base/random.hpp"
#include "world/bots/tactic.hpp"

namespace hosting {
namespace {

using namespace cubes;

class BotView final : public bots::View {
 public:
  BotView(World& world, const CubeRules& rules, tickwire::Seat seat)
      : world_{world}, rules_{rules}, seat_{seat}, level_{world.level()} {}

  [[nodiscard]] const Level& level() const override { return level_; }
  [[nodiscard]] Status status() const override { return rules_.mission(); }
  [[nodiscard]] std::vector<Sighting> entities() const override { return world_.rewound(seat_); }

 private:
  World& world_;
  const CubeRules& rules_;
  tickwire::Seat seat_;
  Level level_;
};

}  // namespace

void add_bots(World& world, const CubeRules& rules, int count) {
  tickwire::Random random{rules.settings().seed};
  for (int number = 1; number <= count; ++number) {
    const std::shared_ptr tactic = bots::make_tactic(bots::BehaviourKind::play, random.next());
    const auto controls = [&world, &rules, tactic](tickwire::Seat seat) {
      return tactic->next(BotView{world, rules, seat}, world.player(seat.id));
    };
    world.add_bot({count == 1 ? "Bot" : fmt::format("Bot-{}", number)}, controls);
  }
}

}  // namespace hosting
