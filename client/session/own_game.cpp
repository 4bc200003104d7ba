#include "client/session/own_game.hpp"

#include <random>

#include "world/shared/text.hpp"

namespace client {

hosting::HostSettings own_game_settings(const UserSettings& user, const OwnGameOptions& options) {
  const std::string name = cubes::clean_name(user.name);
  hosting::HostSettings settings{
      .network = {.bind = tickwire::parse_bind_address("all:" + options.port),
                  .password = options.password,
                  .require_encryption = options.require_encryption},
      .game = {.mode = user.host.mode,
               .seed = std::random_device{}(),
               .name = name.empty() ? "tickwire" : name + "'s game",
               .match = {.teams = user.host.teams}},
      .key_file = options.server_key,
      .bots = user.host.bots,
      .host_key = options.player_key};

  if (user.host.save) {
    if (options.folder.empty()) throw tickwire::Error{"there is no home folder to keep a save in"};
    settings.save = options.folder / "hosted-game.db";
  }
  return settings;
}

}  // namespace client
