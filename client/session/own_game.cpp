#include "client/session/own_game.hpp"

#include <fmt/format.h>

#include <random>

#include "tickwire/credentials.hpp"
#include "world/shared/text.hpp"

namespace client {

OwnGame prepare_own_game(const UserSettings& user, const OwnGameOptions& options) {
  const std::string name = cubes::clean_name(user.name);
  OwnGame game;
  game.settings.network = {.bind = tickwire::parse_bind_address("all:" + options.port),
                           .password = options.password,
                           .require_encryption = options.require_encryption};
  game.settings.game = {.mode = user.host.mode,
                        .seed = std::random_device{}(),
                        .name = name.empty() ? "tickwire" : name + "'s game",
                        .match = {.teams = user.host.teams}};

  try {
    if (options.folder.empty()) throw tickwire::Error{"there is no home folder"};
    game.settings.network.key = tickwire::load_or_create_key(options.folder / "server-key");
  } catch (const tickwire::Error& error) {
    game.warnings.push_back(fmt::format(
        "Your game has a temporary key, which others cannot remember: {}", error.what()));
  }
  return game;
}

}  // namespace client
