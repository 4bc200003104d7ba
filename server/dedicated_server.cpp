#include "server/dedicated_server.hpp"

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "cli/line_reader.hpp"
#include "cli/platform/streams.hpp"
#include "cli/program.hpp"
#include "server/console/console.hpp"
#include "server/game_log.hpp"
#include "server/game_server.hpp"
#include "server/http/monitor.hpp"
#include "server/save/save.hpp"

namespace hosting {
namespace {

using Clock = std::chrono::steady_clock;

class DedicatedServer {
 public:
  explicit DedicatedServer(const DedicatedServerOptions& options)
      : save_{open_save(options)},
        settings_{resolve_settings(options)},
        game_{settings_, &log_, save_ ? std::optional{save_->take_contents()} : std::nullopt},
        console_{game_.rules, console_callbacks()} {
    if (options.http) monitor_.emplace(*options.http, [this] { return game_stats(); });

    log_.started(settings_, game_.server.address());
    if (monitor_) log_.write("http on " + to_string(monitor_->address()));
  }

  void run() {
    tickwire::Server<cubes::Cubes>& server = game_.server;
    while (!server.stopped()) {
      server.wait();
      const tickwire::Tick before = server.world().tick();
      const tickwire::Time start = Clock::now();
      server.update();
      if (server.world().tick() != before) after_tick(start);
    }
    if (save_) save_->finish(game_.rules);
    log_.stopped(server.stats());
  }

 private:
  void after_tick(tickwire::Time start) {
    if (save_) save_->update(game_.rules);
    if (monitor_) monitor_->record_tick(start, Clock::now());
    log_.check_stats(game_.server.stats());

    if (cli::stop_requested()) stop("");
    if (stopping_) return;
    // Run one command per tick, so that a pasted script cannot stall the game.
    if (const std::optional<std::string> line = input_.next()) {
      if (const std::string reply = console_.execute(*line); !reply.empty()) log_.write(reply);
    }
  }

  void stop(std::string_view reason) {
    stopping_ = true;
    game_.server.stop(reason.empty() ? "the host stopped the server" : reason);
  }

  std::unique_ptr<Save> open_save(const DedicatedServerOptions& options) {
    if (!options.save) return nullptr;
    return std::make_unique<Save>(*options.save, [this](auto line) { log_.write(line); });
  }

  [[nodiscard]] HostSettings resolve_settings(const DedicatedServerOptions& options) const {
    HostSettings settings = options.settings;
    if (save_) settings.game = save_->resolve_settings(settings.game, options.overrides);
    return settings;
  }

  Console::Callbacks console_callbacks() {
    Console::Callbacks callbacks{.game_stats = [this] { return game_stats(); },
                                 .stop = [this](std::string_view reason) { stop(reason); }};
    if (save_) callbacks.save = [this] { save_->save_now(); };
    return callbacks;
  }

  GameStats game_stats() {
    const cubes::Admin admin{game_.rules};
    GameStats stats{.game = game_.rules.settings(),
                    .match = game_.rules.mission().match,
                    .max_players = settings_.network.max_players,
                    .server = game_.server.stats(),
                    .chat = admin.chat_counts()};
    if (save_) stats.save_age = save_->age();

    for (cubes::PlayerInfo& player : admin.players()) {
      if (const auto connection = game_.server.world().connection(player.client)) {
        stats.players.push_back({std::move(player), *connection});
      }
    }
    return stats;
  }

  GameLog log_{cli::standard_output};
  std::unique_ptr<Save> save_;
  HostSettings settings_;
  GameServer game_;
  Console console_;
  cli::LineReader input_{cli::standard_input};
  std::optional<Monitor> monitor_;
  bool stopping_ = false;
};

}  // namespace

void run_dedicated_server(const DedicatedServerOptions& options) {
  DedicatedServer{options}.run();
}

}  // namespace hosting
