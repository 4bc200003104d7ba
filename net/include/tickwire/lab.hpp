// Measures any game on a bad network: in virtual time with `simulate`, or against a real server
// with `run_bots`. Both run on the caller's thread and print nothing. Link tickwire::lab.
//
//     TankRules rules;
//     const Report report = simulate<Tanks>(read_scenario("awful.toml"), rules, drive_about);
//     std::cout << summary(report);
#pragma once

#include <functional>
#include <memory>
#include <utility>

#include "tickwire/client.hpp"
#include "tickwire/detail/lab_core.hpp"
#include "tickwire/server.hpp"

namespace tickwire {

/// Plays one client.
template <Game G>
class Bot {
 public:
  virtual ~Bot() = default;

  virtual typename G::Hello hello() { return {}; }

  /// One tick's input. Not asked once the run is over and only settling.
  virtual typename G::Input control(Client<G>& client, int seat) = 0;

  /// After each update since joining, to take messages.
  virtual void listen(Client<G>& client) {
    while (client.receive()) continue;
  }

  /// At each frame, 60 times a second.
  virtual void look(const Client<G>& /*client*/) {}

  /// The session is over, and the bot is about to be destroyed.
  virtual void ended(const Ending& /*ending*/) {}
};

/// Makes the bots of one run, and holds what they share.
template <Game G>
class Crew : public detail::LabHooks {
 public:
  virtual std::unique_ptr<Bot<G>> make_bot(const Role& role) = 0;

  [[nodiscard]] Vocabulary vocabulary() const override { return {}; }

  /// In the simulator, after each tick of the server: to measure or check what no client can see.
  /// What it notes belongs to no group.
  virtual void referee(World<G>& /*world*/, Meter& /*meter*/) {}

  /// After the run the lab waits a while for this, so that what is in flight is not called lost.
  [[nodiscard]] bool settled() const override { return true; }

  /// The last chance to count.
  void finish() override {}

 private:
  class Driver final : public detail::BotClient {
   public:
    Driver(std::unique_ptr<Bot<G>> bot, const ClientOptions& options, Platform& platform)
        : bot_{std::move(bot)}, client_{options, bot_->hello(), platform} {}

    detail::ClientCore& core() override { return client_.core(); }

    void update(bool acting) override {
      client_.update([this, acting](int seat) {
        return acting ? bot_->control(client_, seat) : typename G::Input{};
      });
      if (client_.seats() > 0) bot_->listen(client_);
    }

    void look() override { bot_->look(client_); }
    void ended() override { bot_->ended(client_.ending()); }

   private:
    std::unique_ptr<Bot<G>> bot_;
    Client<G> client_;
  };

  std::unique_ptr<detail::BotClient> dial(const Role& role, const ClientOptions& options,
                                          Platform& platform) final {
    return std::make_unique<Driver>(make_bot(role), options, platform);
  }
};

/// Runs the real server, clients and transport in virtual time, on the scenario's one `seed`. With
/// fresh rules and a fresh crew, the same scenario gives the same report. Throws UsageError, before
/// the run, for an unknown behaviour or a check that makes no sense.
template <Game G>
Report simulate(const Scenario& scenario, Rules<G>& rules, Crew<G>& crew,
                const RunOptions& options = {}) {
  const auto make_server = [&](const ServerOptions& server_options, Platform& platform) {
    const auto server = std::make_shared<Server<G>>(rules, server_options, platform);
    return detail::LabServer{
        {server, &server->core()},
        [&crew, &world = server->world()](Meter& meter) { crew.referee(world, meter); }};
  };
  return detail::simulate(scenario, make_server, crew, options);
}

/// All that the simplest bot needs: one tick's input.
template <Game G>
using Behaviour = std::function<typename G::Input(Client<G>& client, const Role& role)>;

/// The same, where each client plays with a copy of `behaviour`.
template <Game G>
Report simulate(const Scenario& scenario, Rules<G>& rules, const Behaviour<G>& behaviour,
                const RunOptions& options = {}) {
  struct PlainBot final : Bot<G> {
    PlainBot(Behaviour<G> own, Role own_role) : act{std::move(own)}, role{std::move(own_role)} {}
    typename G::Input control(Client<G>& client, int /*seat*/) override {
      return act(client, role);
    }

    Behaviour<G> act;
    Role role;
  };
  struct PlainCrew final : Crew<G> {
    std::unique_ptr<Bot<G>> make_bot(const Role& role) override {
      return std::make_unique<PlainBot>(act, role);
    }

    Behaviour<G> act;
  };

  PlainCrew crew;
  crew.act = behaviour;
  return simulate(scenario, rules, crew, options);
}

/// Plays in real time, each client on a socket of its own, and leaves cleanly. The report lacks the
/// keys that need a view of both ends. Throws UsageError as `simulate` does.
template <Game G>
Report run_bots(const BotOptions& bots, Crew<G>& crew, const RunOptions& options = {}) {
  return detail::run_bots(bots, crew, options);
}

}  // namespace tickwire
