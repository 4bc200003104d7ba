// Runs the client's LAN search without a window, and prints a tab-separated line for each server.
#include <fmt/format.h>

#include <chrono>
#include <thread>

#include "cli/program.hpp"
#include "tickwire/lan_search.hpp"
#include "world/shared/game.hpp"

int main() {
  return cli::run("list-servers", [] {
    tickwire::LanSearch search{cubes::Cubes::name};
    for (; !search.done(); search.update()) {
      std::this_thread::sleep_for(std::chrono::milliseconds{10});
    }

    for (const tickwire::FoundServer& server : search.servers()) {
      fmt::print("{}\t{}\t{}/{}\t{}\t{}\n", server.name, to_string(server.address), server.players,
                 server.max_players, server.locked ? "locked" : "open", server.description);
    }
    return 0;
  });
}
