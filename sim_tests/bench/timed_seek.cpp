// timed-seek: measures how long a replay takes to open and to seek in, for scripts/bench.
#include <fmt/format.h>

#include <algorithm>

#include "cli/command_line.hpp"
#include "cli/program.hpp"
#include "net/base/ticks.hpp"
#include "tickwire/replay.hpp"
#include "world/shared/game.hpp"

int main(int argc, char** argv) {
  return cli::run("timed-seek", [&] {
    std::string file;
    cli::CommandLine line{"timed-seek", "Times opening a replay and seeking, for scripts/bench."};
    line.text("replay", "FILE", file, "A replay of the cube game");
    if (!line.parse(argc, argv)) return 0;

    using Clock = std::chrono::steady_clock;
    const Clock::time_point opening = Clock::now();
    tickwire::Replay<cubes::Cubes> replay{file};
    const double open_ms = tickwire::in_ms(Clock::now() - opening);

    // The stride has no factor in common with the count, so each place is visited once.
    constexpr int count = 200;
    constexpr int stride = 77;
    std::vector<double> seek_ms;
    std::size_t entities = 0;
    for (int i = 0; i < count; ++i) {
      const Clock::time_point began = Clock::now();
      replay.seek(replay.length() / (count - 1) * (i * stride % count));
      entities += replay.client().entities().size();
      seek_ms.push_back(tickwire::in_ms(Clock::now() - began));
    }
    std::ranges::sort(seek_ms);

    fmt::print(
        "{{\"seconds\":{},\"mean_entities\":{},\"open_ms\":{},"
        "\"seek_ms\":{{\"p50\":{},\"max\":{}}}}}\n",
        tickwire::in_seconds(replay.length()), entities / count, open_ms, seek_ms[count / 2],
        seek_ms.back());
    return 0;
  });
}
