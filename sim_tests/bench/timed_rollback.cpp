// timed-rollback: measures a client's time for each frame of ball mode, for scripts/bench.
#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <vector>

#include "cli/command_line.hpp"
#include "cli/program.hpp"
#include "client/bots/client_view.hpp"
#include "net/base/ticks.hpp"
#include "tickwire/match.hpp"
#include "world/rules/rules.hpp"

namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;
using Player = tickwire::MatchClient<cubes::Cubes>;

void let_bot_play(Player& player, std::uint64_t seed) {
  const std::shared_ptr tactic = bots::make_tactic(bots::BehaviourKind::play, seed);
  player.controls = [&client = player.client, tactic](int) {
    return tactic->next(bots::ClientView{client}, client.player());
  };
}

// All of the client's work counts: its packets, the rollbacks, its bot and the drawn entities.
double time_frame(tickwire::Match<cubes::Cubes>& match, Player& player, std::size_t& drawn) {
  match.tick();
  const Clock::time_point began = Clock::now();
  player.update();
  drawn += player.client.entities().size();
  return tickwire::in_ms(Clock::now() - began);
}

}  // namespace

int main(int argc, char** argv) {
  return cli::run("timed-rollback", [&] {
    int players = 6;
    int seconds = 60;
    cli::CommandLine line{"timed-rollback", "Times a client in ball mode, for scripts/bench."};
    line.integer("--clients", players, 1, 64, "The number of clients, all on the link 'awful'");
    line.integer("--seconds", seconds, 1, 3600, "How long to run, in simulated time");
    if (!line.parse(argc, argv)) return 0;

    cubes::CubeRules rules{{.mode = cubes::Mode::ball}};
    tickwire::Match match{rules, {.link = "awful"}};
    for (int i = 0; i < players; ++i) let_bot_play(match.join(), i + 1);
    Player& timed = match.clients.front();
    match.run(10s);

    // The match then leaves this client's updates to us.
    timed.frozen = true;
    std::size_t drawn = 0;
    std::vector<double> frame_ms(static_cast<std::size_t>(seconds) * cubes::Cubes::tick_rate);
    for (double& ms : frame_ms) ms = time_frame(match, timed, drawn);
    std::ranges::sort(frame_ms);

    const std::size_t frames = frame_ms.size();
    fmt::print("{{\"mean_entities\":{},\"frame_ms\":{{\"p50\":{},\"p99\":{},\"max\":{}}}}}\n",
               static_cast<double>(drawn) / static_cast<double>(frames), frame_ms[frames / 2],
               frame_ms[frames * 99 / 100], frame_ms.back());
    return 0;
  });
}
