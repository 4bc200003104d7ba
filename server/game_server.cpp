#include "server/game_server.hpp"

#include <chrono>
#include <utility>

#include "server/server_bots.hpp"

namespace hosting {
namespace {

tickwire::ServerOptions network_options(const HostSettings& settings, const ServerKey& key,
                                        cubes::Mode mode) {
  tickwire::ServerOptions options = settings.network;
  options.key = key.secret;
  options.name = settings.game.name;
  options.description = name_of(mode);
  return options;
}

cubes::GameSettings game_settings(const HostSettings& settings, Save* save) {
  cubes::GameSettings game =
      save != nullptr ? save->resolve_settings(settings.game, settings.overrides) : settings.game;
  game.watchable = settings.network.max_spectators > 0 || !settings.network.record_file.empty();
  return game;
}

cubes::WallTime wall_clock() {
  return std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
}

}  // namespace

GameServer::GameServer(const HostSettings& settings, GameLog& log,
                       std::function<std::string()> reload)
    : log_{log},
      key_{settings.network.key ? ServerKey{settings.network.key, "the host's settings"}
                                : load_server_key(settings.key_file)},
      save_{open_save(settings)},
      rules_{game_settings(settings, save_.get()), &log,
             save_ ? std::optional{save_->take_contents()} : std::nullopt},
      network_{network_options(settings, key_, rules_.settings().mode)},
      server_{rules_, network_},
      console_{rules_, console_callbacks(std::move(reload))} {
  admin_.set_time(wall_clock());
  admin_.configure_admins(settings.admins);
  admin_.set_motd(settings.motd);

  log_.set_client_limit(network_.max_players + network_.max_spectators);
  log_.started(rules_.settings(), network_);
  log_.has_key(server_.fingerprint(), key_);
  log_.listening(server_.address());
  add_bots(server_.world(), rules_, settings.bots);
}

bool GameServer::update() {
  const tickwire::Tick before = server_.world().tick();
  server_.update();
  if (server_.world().tick() == before) return false;

  admin_.set_time(wall_clock());
  if (save_) update_save();
  check_recording();
  log_.check_stats(server_.stats());
  return true;
}

void GameServer::update_save() {
  const bool was_failing = save_->failure().has_value();
  save_->update(rules_);
  // An admin may not see the log, and a host in the client has none.
  if (was_failing != save_->failure().has_value()) {
    admin_.notify_admins(was_failing ? "Saving works again."
                                     : "The game cannot be saved: " + *save_->failure());
  }
}

void GameServer::check_recording() {
  if (recording_failed_) return;
  const std::optional<std::string> failure = server_.recording_failure();
  if (!failure) return;

  recording_failed_ = true;
  log_.write("the recording has stopped: " + *failure);
  admin_.notify_admins("The recording has stopped: " + *failure);
}

void GameServer::run_commands(const std::optional<std::string>& typed) {
  if (stopping_) return;
  if (typed) {
    if (const std::string reply = console_.execute(*typed).text; !reply.empty()) log_.write(reply);
  }
  console_.run_remote_command();

  if (const std::string_view mode = name_of(rules_.settings().mode); mode != network_.description) {
    network_.description = mode;
    server_.reconfigure(network_);
  }
  // Stopping only now lets the reply to the command be sent first.
  if (requested_stop_) stop(*requested_stop_);
}

void GameServer::stop(std::string_view reason) {
  if (std::exchange(stopping_, true)) return;
  if (!reason.empty()) log_.write("stopping: " + std::string{reason});
  server_.stop(reason.empty() ? "the host stopped the server" : reason);
}

void GameServer::finish() {
  check_recording();
  if (save_) save_->finish(rules_);
  log_.stopped(server_.stats());
}

void GameServer::reconfigure(const HostSettings& settings) {
  tickwire::ServerOptions network = network_;
  network.name = settings.game.name;
  network.password = settings.network.password;
  network.max_players = settings.network.max_players;
  server_.reconfigure(network);

  if (network.max_players != network_.max_players) {
    log_.set_client_limit(network.max_players + network.max_spectators);
  }
  network_ = std::move(network);
  admin_.rename_server(settings.game.name);
  admin_.configure_admins(settings.admins);
  admin_.set_motd(settings.motd);
}

GameStats GameServer::stats() {
  GameStats stats{.game = rules_.settings(),
                  .match = rules_.mission().match,
                  .max_players = network_.max_players,
                  .max_spectators = network_.max_spectators,
                  .fingerprint = server_.fingerprint(),
                  .server = server_.stats(),
                  .chat = admin_.chat_counts(),
                  .spectators = admin_.spectators(),
                  .record_file = network_.record_file,
                  .recording_failure = server_.recording_failure()};
  if (save_) stats.save_age = save_->age();

  for (cubes::PlayerInfo& player : admin_.players()) {
    if (const auto connection = server_.world().connection(player.client)) {
      stats.players.push_back({std::move(player), *connection});
    }
  }
  return stats;
}

std::unique_ptr<Save> GameServer::open_save(const HostSettings& settings) {
  if (!settings.save) return nullptr;
  return std::make_unique<Save>(*settings.save, [this](auto line) { log_.write(line); });
}

Console::Callbacks GameServer::console_callbacks(std::function<std::string()> reload) {
  Console::Callbacks callbacks{
      .game_stats = [this] { return stats(); },
      .reload = std::move(reload),
      .stop = [this](std::string_view reason) { requested_stop_ = reason; },
      .log = [this](std::string_view line) { log_.write(line); }};
  if (save_) callbacks.save = [this](Save::DoneCallback done) { save_->save_now(std::move(done)); };
  return callbacks;
}

}  // namespace hosting
