// Usage: tanks-server [ADDR:PORT]
#include <iostream>

#include "tank_rules.hpp"

int main(int argc, char** argv) try {
  tanks::TankRules rules;
  tickwire::Server<tanks::Tanks> server{
      rules,
      {.bind =
           tickwire::parse_bind_address(argc > 1 ? argv[1] : "localhost", tickwire::default_port)}};
  std::cout << "listening on " << to_string(server.address()) << '\n' << std::flush;

  while (!server.stopped()) {
    server.wait();
    server.update();
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
