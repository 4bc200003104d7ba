// tanks-server: the dedicated server.
#include "program.hpp"
#include "tank_rules.hpp"

static int serve(const tanks::Arguments& arguments) {
  tanks::TankRules rules;
  tickwire::Server server{rules, {.bind = tickwire::parse_bind_address(arguments[0], 7777)}};
  std::cout << "listening on " << to_string(server.address()) << '\n' << std::flush;

  while (!server.stopped()) {
    if (tanks::interrupted) server.stop("the host shut it down");
    server.wait();
    server.update();
  }
  return 0;
}

int main(int argc, char** argv) {
  return tanks::run(argc, argv, "tanks-server [ADDR[:PORT]]", {"localhost"}, serve);
}
