#include "client/bots/local_bots.hpp"

#include <iostream>

#include "client/bots/cube_crew.hpp"

namespace bots {
namespace {

// Any error is only printed, because the host's game can go on without bots.
void play_until(const std::atomic<bool>& stopping, const tickwire::BotOptions& options) {
  try {
    CubeCrew crew{{.quiet = true}};
    run_bots(options, crew, {.keep_going = [&](tickwire::Duration) { return !stopping; }});
  } catch (const std::exception& error) {
    std::cerr << "The bots have stopped: " << error.what() << '\n';
  }
}

}  // namespace

LocalBots::LocalBots(const tickwire::ClientOptions& client, int count)
    : run_{std::async(std::launch::async, play_until, std::cref(stopping_),
                      tickwire::BotOptions{.client = client, .count = count})} {}

}  // namespace bots
