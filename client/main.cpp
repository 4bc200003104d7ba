// The entry point of tickwire-client.
#include <utility>

#include "cli/program.hpp"
#include "client/app.hpp"

int main(int argc, char** argv) {
  return cli::run("tickwire-client", [&] {
    auto options = client::read_options(argc, argv);
    if (!options) return 0;

    cli::leave_console();
    cli::catch_stop_signals();
    return client::App{std::move(*options)}.run();
  });
}
