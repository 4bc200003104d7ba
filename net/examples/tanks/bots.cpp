// tanks-bots: plays bots against a real server, and fails if any prediction needed a correction.
#include "hunter.hpp"
#include "program.hpp"

static int play(const tanks::Arguments& arguments) {
  // A separate variable, because GCC 12 may destroy a nested {...} twice if a later field throws.
  const tickwire::ClientOptions client{.server = resolve(tickwire::parse_host(arguments[0])),
                                       .link = both_ways(tickwire::parse_link(arguments[1]))};
  const tickwire::BotOptions bots{
      .client = client,
      .count = tanks::parse_int(arguments[2], 1, 64),
      .length = std::chrono::seconds{tanks::parse_int(arguments[3], 1, 86400)},
      .expectations = {{.check = {"prediction.corrections == 0"}}}};

  const tickwire::Report report = tickwire::run_bots<tanks::Tanks>(
      bots, tanks::hunt, {.keep_going = [](auto) { return !tanks::interrupted; }});
  std::cout << summary(report);
  return report.passed() ? 0 : 1;
}

int main(int argc, char** argv) {
  return tanks::run(argc, argv, "tanks-bots [HOST[:PORT] [LINK [COUNT [SECONDS]]]]",
                    {"localhost", "lan", "3", "3600"}, play);
}
