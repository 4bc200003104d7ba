#include "cli/program.hpp"
#include "server/dedicated_server.hpp"

int main(int argc, char** argv) {
  return cli::run("tickwire-server", [&] {
    const std::optional<hosting::DedicatedServerOptions> options =
        hosting::read_options(argc, argv);
    if (!options) return 0;

    cli::prefer_huge_pages(options->settings.network.max_players);
    cli::catch_stop_signals();
    cli::catch_reopen_signal();
    hosting::run_dedicated_server(*options);
    return 0;
  });
}
