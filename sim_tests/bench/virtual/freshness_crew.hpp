// The cube game's bots, a few of which also measure how fresh their view is.
#pragma once

#include <memory>
#include <utility>

#include "client/bots/cube_crew.hpp"
#include "sim_tests/bench/virtual/freshness.hpp"

namespace bench {

class FreshnessCrew final : public tickwire::Crew<cubes::Cubes> {
 public:
  /// Measures from the time `from` on, or not at all if it is empty.
  explicit FreshnessCrew(std::optional<tickwire::Duration> from) : from_{from} {}

  [[nodiscard]] const WorstStaleness& freshness() const { return freshness_; }

  std::unique_ptr<tickwire::Bot<cubes::Cubes>> make_bot(const tickwire::Role& role) override {
    auto bot = crew_.make_bot(role);
    if (!from_ || role.index % bots_per_monitor != 0) return bot;
    return std::make_unique<MonitoringBot>(*this, std::move(bot), role.meter);
  }

  [[nodiscard]] tickwire::Vocabulary vocabulary() const override { return crew_.vocabulary(); }
  void referee(cubes::World& world, tickwire::Meter& /*meter*/) override { world_ = &world; }
  [[nodiscard]] bool settled() const override { return crew_.settled(); }
  void finish() override { crew_.finish(); }

 private:
  static constexpr int bots_per_monitor = 25;

  class MonitoringBot final : public tickwire::Bot<cubes::Cubes> {
   public:
    MonitoringBot(FreshnessCrew& crew, std::unique_ptr<Bot> bot, tickwire::Meter& meter)
        : crew_{crew}, bot_{std::move(bot)}, meter_{meter}, monitor_{crew.freshness_} {}

    cubes::Hello hello() override { return bot_->hello(); }
    cubes::Input control(CubeClient& client, int seat) override {
      return bot_->control(client, seat);
    }
    void look(const CubeClient& client) override { bot_->look(client); }
    void ended(const tickwire::Ending& ending) override { bot_->ended(ending); }

    void listen(CubeClient& client) override {
      bot_->listen(client);
      if (meter_.now() >= crew_.from_ && !meter_.settling()) {
        monitor_.update(client, *crew_.world_, meter_.now());
      }
    }

   private:
    FreshnessCrew& crew_;
    std::unique_ptr<Bot> bot_;
    tickwire::Meter& meter_;
    FreshnessMonitor monitor_;
  };

  std::optional<tickwire::Duration> from_;
  bots::CubeCrew crew_;
  cubes::World* world_ = nullptr;
  WorstStaleness freshness_;
};

}  // namespace bench
