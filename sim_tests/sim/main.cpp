// tickwire-sim: runs the server and bots on a simulated network, in virtual time.
#include "cli/program.hpp"
#include "sim_tests/sim/comparison.hpp"
#include "sim_tests/sim/options.hpp"
#include "sim_tests/sim/replay_report.hpp"
#include "sim_tests/sim/seeds.hpp"

int main(int argc, char** argv) {
  return cli::run("tickwire-sim", [&] {
    const std::optional<sim::SimOptions> options = sim::read_options(argc, argv);
    if (!options) return 0;

    if (!options->compare.empty()) {
      sim::compare_files(options->compare[0], options->compare[1], options->report);
      return 0;
    }
    if (!options->replay_file.empty()) {
      sim::report_on_replay(options->replay_file, options->report);
      return 0;
    }

    cli::catch_stop_signals();
    return sim::run_seeds(*options) ? 0 : 1;
  });
}
