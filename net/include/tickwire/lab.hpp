// Measures any game on a bad network: in virtual time with `simulate`, or against a real server
// with `run_bots`. Both run on the caller's thread and print nothing. Link tickwire::lab.
//
//     TankRules rules;
//     const Report report = simulate(read_scenario("awful.toml"), rules, hunt);
//     std::cout << summary(report);
#pragma once

#include <functional>
#include <memory>
#include <type_traits>
#include <utility>

#include "tickwire/client.hpp"
#include "tickwire/detail/lab_glue.hpp"
#include "tickwire/lab_types.hpp"
#include "tickwire/report.hpp"
#include "tickwire/scenario.hpp"
#include "tickwire/server.hpp"

namespace tickwire {

/// All that the simplest bot needs: one tick's input. Each client plays with a copy of its own.
template <Game G>
using Behaviour = std::function<typename G::Input(Client<G>& client, const Role& role)>;

/// Plays one client, which lives exactly as long.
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

/// Makes the bots of one run, and holds what they share. No bot outlives the run.
template <Game G>
class Crew {
 public:
  virtual ~Crew() = default;

  virtual std::unique_ptr<Bot<G>> make_bot(const Role& role) = 0;

  [[nodiscard]] virtual Vocabulary vocabulary() const { return {}; }

  /// In the simulator, after each tick of the server: to measure or check what no client can see.
  /// What it notes belongs to no group.
  virtual void referee(World<G>& /*world*/, Meter& /*meter*/) {}

  /// After the run the lab waits a while for this, so that what is in flight is not called lost.
  [[nodiscard]] virtual bool settled() const { return true; }

  /// The last chance to count.
  virtual void finish() {}
};

/// Runs the real server, clients and transport in virtual time, on the scenario's one `seed`. With
/// fresh rules and a fresh crew, the same scenario gives the same report. Throws UsageError, before
/// the run, for an unknown behaviour or a check that makes no sense.
template <Game G>
Report simulate(const Scenario& scenario, Rules<G>& rules, Crew<G>& crew,
                const RunOptions& options = {}) {
  detail::CrewGlue<G> glue{crew};
  const auto make_server = [&](const ServerOptions& server_options, Platform& platform) {
    return detail::lab_server(std::make_shared<Server<G>>(rules, server_options, platform), crew);
  };
  return detail::simulate(scenario, make_server, glue, options);
}

template <Game G>
Report simulate(const Scenario& scenario, Rules<G>& rules,
                std::type_identity_t<Behaviour<G>> behaviour, const RunOptions& options = {}) {
  detail::FunctionCrew<G, Behaviour<G>> crew{std::move(behaviour)};
  return simulate(scenario, rules, crew, options);
}

/// Plays in real time, each client on a socket of its own, and leaves cleanly. The report lacks the
/// keys that need a view of both ends. Throws UsageError as `simulate` does.
template <Game G>
Report run_bots(const BotOptions& bots, Crew<G>& crew, const RunOptions& options = {}) {
  detail::CrewGlue<G> glue{crew};
  return detail::run_bots(bots, glue, options);
}

template <Game G>
Report run_bots(const BotOptions& bots, Behaviour<G> behaviour, const RunOptions& options = {}) {
  detail::FunctionCrew<G, Behaviour<G>> crew{std::move(behaviour)};
  return run_bots(bots, crew, options);
}

}  // namespace tickwire
