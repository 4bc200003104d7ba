#include "sim_tests/sim/replay_report.hpp"

#include <fmt/format.h>

#include "client/bots/report_file.hpp"
#include "net/base/ticks.hpp"
#include "tickwire/replay.hpp"
#include "world/shared/game.hpp"

namespace sim {

void report_on_replay(const std::string& file, const bots::ReportOptions& options) {
  tickwire::Replay<cubes::Cubes> replay{file};
  replay.advance(replay.length());

  const double seconds = tickwire::in_seconds(replay.length());
  bots::ReportFile{options.json}.write(
      fmt::format("{{\"seconds\":{:.3f},\"players\":{},\"complete\":{},\"marks\":{}}}\n", seconds,
                  replay.total_players(), replay.complete(), replay.marks().size()));
  options.console() << fmt::format("seconds   {:.1f}\nplayers   {}\nmarks     {}\ncomplete  {}\n",
                                   seconds, replay.total_players(), replay.marks().size(),
                                   replay.complete() ? "yes" : "no: cut short, or still recording");
}

}  // namespace sim
