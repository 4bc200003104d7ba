#include <doctest/doctest.h>

#include "client/bots/cube_crew.hpp"
#include "net/base/inspection.hpp"
#include "net/platform/worker_pool.hpp"
#include "sim_tests/sim/cube_run.hpp"

namespace {

using namespace std::chrono_literals;
using namespace tickwire;

std::string report_of(const Scenario& scenario, int threads) {
  cubes::CubeRules rules{sim::read_settings(scenario)};
  bots::CubeCrew crew;
  detail::CrewGlue<cubes::Cubes> glue{crew};
  std::size_t workers_started = 0;

  const auto make_server = [&](const ServerOptions& options, Platform& platform) {
    detail::LabServer server =
        detail::lab_server(std::make_shared<Server<cubes::Cubes>>(rules, options, platform), crew);
    server.update = [&](detail::ServerCore& core) {
      core.update();
      workers_started = inspect(core).workers().workers_started();
      return Duration{};
    };
    return server;
  };
  const Report report =
      detail::simulate(scenario, make_server, glue, {.check_game = false, .threads = threads});

  CHECK(report.first_trouble() == "");
  CHECK((workers_started > 0) == (threads > 1));
  return to_json(report);
}

void check_same_reports(const std::string& behaviour, const std::string& mode) {
  Scenario scenario;
  scenario.length = 1500ms;
  scenario.game = {{"mode", {mode, "the test"}}, {"size", {"64", "the test"}}};
  Scenario::Group& group = scenario.groups.emplace_back();
  group.clients = 104;
  group.behaviour = {behaviour, "the test"};
  group.link = both_ways(parse_link("wifi"));

  const std::string alone = report_of(scenario, 1);
  CHECK(report_of(scenario, 2) == alone);
  CHECK(report_of(scenario, 8) == alone);
}

}  // namespace

TEST_CASE("walking gives the same report on 1, 2 and 8 threads") {
  check_same_reports("walk", "sandbox");
}

TEST_CASE("digging gives the same report on 1, 2 and 8 threads") {
  check_same_reports("dig", "sandbox");
}

TEST_CASE("the mission gives the same report on 1, 2 and 8 threads") {
  check_same_reports("play", "coop");
}

TEST_CASE("ball mode gives the same report on 1, 2 and 8 threads") {
  check_same_reports("play", "ball");
}
