#include <iostream>

#include "cli/config_folder.hpp"
#include "cli/program.hpp"
#include "server/admin/remote_command.hpp"
#include "tickwire/credentials.hpp"
#include "world/rules/players/player_key.hpp"

int main(int argc, char** argv) {
  return cli::run("tickwire-admin", [&] {
    const std::optional<admin::Options> options = admin::read_options(argc, argv);
    if (!options) return 0;

    const tickwire::SecretKey key = cli::user_key();
    if (options->print_key) {
      std::cout << cubes::key_text(tickwire::public_key(key)) << '\n';
    } else {
      admin::run_remote_command(*options, key);
    }
    if (!std::cout.flush()) throw tickwire::Error{"cannot write to standard output"};
    return 0;
  });
}
