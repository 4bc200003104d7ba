// The entry point of tickwire-client.
#include "cli/program.hpp"
#include "client/app.hpp"

int main(int argc, char** argv) {
  return cli::run("tickwire-client", [&] {
    const auto options = client::read_options(argc, argv);
    if (!options) return 0;

    cli::leave_console();
    cli::catch_stop_signals();
    client::App{*options}.run();
    return 0;
  });
}
