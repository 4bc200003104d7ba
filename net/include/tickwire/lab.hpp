// The *lab* tests a game with bots on a bad network. `simulate` runs a server and its clients in
// virtual time, and `run_bots` runs clients against a real server. Both call the game's code on the
// caller's thread, and print nothing. Link with tickwire::lab.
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

/// The simplest kind of bot: a function that returns one tick's input. Each client gets its own
/// copy of the function.
template <Game G>
using Behaviour = std::function<typename G::Input(Client<G>& client, const Role& role)>;

/// A bot that needs more than a Behaviour. It controls one client, and lives as long as that
/// client.
template <Game G>
class Bot {
 public:
  virtual ~Bot() = default;

  /// Called once, before the client connects.
  virtual typename G::Hello hello() { return {}; }

  /// Called on each tick for each seat, to get its input. Not called while the run is settling (see
  /// `Meter::settling`).
  virtual typename G::Input control(Client<G>& client, int seat) = 0;

  /// Called after each update once the client has joined. Read messages here.
  virtual void listen(Client<G>& client) {
    while (client.receive()) continue;
  }

  /// Called for each frame, 60 times a second. Measure what a player would see here.
  virtual void look(const Client<G>& /*client*/) {}

  /// Called when the session has ended, just before the bot is destroyed.
  virtual void ended(const Ending& /*ending*/) {}
};

/// A *crew* is the factory for the bots of one run, and holds any state that they share. No bot
/// outlives the run.
template <Game G>
class Crew {
 public:
  virtual ~Crew() = default;

  /// Called for each client, just before it connects.
  virtual std::unique_ptr<Bot<G>> make_bot(const Role& role) = 0;

  /// Called before the run. Declares the game's own behaviour names and report keys.
  [[nodiscard]] virtual Vocabulary vocabulary() const { return {}; }

  /// The *referee* is a server-side observer. `simulate` calls it after each server tick, and
  /// `run_bots` never does. Check invariants here, and measure what no client can see. These
  /// measurements belong to no group of the scenario.
  virtual void referee(World<G>& /*world*/, Meter& /*meter*/) {}

  /// Polled while the run is settling. Return false while the bots still expect messages, so that
  /// those in flight are not counted as lost. The lab waits for a limited time.
  [[nodiscard]] virtual bool settled() const { return true; }

  /// Called once, just before the report is made. Add any final counts here.
  virtual void finish() {}
};

/// Runs the real server, clients and transport in virtual time, once, with the scenario's `seed`.
/// Given newly constructed rules and crew, the same scenario always gives the same report. Throws
/// UsageError, before the run, for an unknown behaviour or an invalid check.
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

/// Runs bots against a real server in real time, each full bot on its own socket, then disconnects
/// them cleanly. The report omits the keys that need access to the server. Throws UsageError in the
/// same cases as `simulate`.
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
