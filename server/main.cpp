#include <unistd.h>

#include "cli/program.hpp"
#include "server/game_log.hpp"
#include "server/game_server.hpp"
#include "server/options.hpp"

int main(int argc, char** argv) {
  return cli::run("tickwire-server", [&] {
    const std::optional<hosting::Settings> settings = hosting::read_options(argc, argv);
    if (!settings) return 0;

    cli::catch_stop_signals();
    hosting::GameLog log{STDOUT_FILENO};
    hosting::GameServer game{*settings, &log};
    log.started(*settings, game.server.address());

    game.run([&] {
      log.watch(game.server.stats());
      if (cli::stop_requested()) game.server.stop("the host stopped the server");
    });
    log.stopped(game.server.stats());
    return 0;
  });
}
