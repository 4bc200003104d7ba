// tickwire-bots: runs bots against a real server.
#include "cli/program.hpp"
#include "client/bots/options.hpp"
#include "client/bots/run_bots.hpp"

int main(int argc, char** argv) {
  return cli::run("tickwire-bots", [&] {
    if (const std::optional<bots::BotProgramOptions> options = bots::read_options(argc, argv)) {
      cli::catch_stop_signals();
      bots::run(*options);
    }
    return 0;
  });
}
