#include "server/dedicated_server.hpp"

#include <fmt/format.h>

#include <chrono>
#include <optional>
#include <string>
#include <utility>

#include "cli/line_reader.hpp"
#include "cli/platform/streams.hpp"
#include "cli/program.hpp"
#include "server/game_server.hpp"
#include "server/http/monitor.hpp"
#include "server/reload_report.hpp"

namespace hosting {
namespace {

using Clock = std::chrono::steady_clock;

static_assert(cli::LineReader::max_length_bytes == cubes::max_command_bytes);

class DedicatedServer {
 public:
  DedicatedServer(const DedicatedServerOptions& options, GameLog& log)
      : at_start_{options},
        latest_{options},
        log_{log},
        game_{options.settings, log, [this] { return reload(); }} {
    if (options.http) monitor_.emplace(*options.http, [this] { return game_.stats(); });
    if (monitor_) log_.write("http on " + to_string(monitor_->address()));
  }

  void run() {
    while (!game_.server().stopped()) {
      game_.server().wait();
      const tickwire::Time start = Clock::now();
      if (!game_.update()) continue;

      if (monitor_) monitor_->record_tick(start, Clock::now());
      handle_signals();
      game_.run_commands(input_.next());
    }
    game_.finish();
  }

 private:
  void handle_signals() {
    if (cli::take_reopen_request()) log_.reopen_file();
    if (cli::stop_requested() && !std::exchange(signalled_, true)) {
      log_.write(fmt::format("stopping: got {}", cli::stop_signal_name()));
      game_.stop("");
    }
  }

  std::string reload() {
    DedicatedServerOptions next = reread_options(latest_);
    game_.reconfigure(next.settings);
    const DedicatedServerOptions previous = std::exchange(latest_, std::move(next));
    return describe_reload(at_start_, previous, latest_);
  }

  DedicatedServerOptions at_start_;
  DedicatedServerOptions latest_;
  GameLog& log_;
  GameServer game_;
  cli::LineReader input_{cli::standard_input};
  std::optional<Monitor> monitor_;
  bool signalled_ = false;
};

}  // namespace

void run_dedicated_server(const DedicatedServerOptions& options) {
  GameLog log{cli::standard_output};
  if (options.settings.log_file) log.open_file(*options.settings.log_file);
  try {
    DedicatedServer{options, log}.run();
  } catch (const tickwire::Error& error) {
    log.failed(error.what());
    throw;
  }
}

}  // namespace hosting
