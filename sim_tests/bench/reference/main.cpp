// The reference servers that scripts/bench compares tickwire-server with, and their clients. This
// program links no tickwire code.
#include <exception>
#include <iostream>
#include <map>
#include <string>
#include <vector>

#include "sim_tests/bench/reference/tick_loop.hpp"

int main(int argc, char** argv) try {
  using namespace reference;
  const std::map<std::string, void (*)(const Workload&)> modes{{"serve-udp", serve_raw_udp},
                                                               {"load-udp", load_raw_udp},
                                                               {"serve-enet", serve_plain_enet},
                                                               {"load-enet", load_plain_enet}};
  const std::vector<std::string> arguments{argv + 1, argv + argc};
  if (arguments.size() != 7 || !modes.contains(arguments[0])) {
    std::cerr << "Usage: bench-reference serve-udp|load-udp|serve-enet|load-enet PORT "
                 "CLIENTS UP_BYTES DOWN_BYTES UP_PER_SECOND DOWN_PER_SECOND\n";
    return 2;
  }

  modes.at(arguments[0])({.port = static_cast<std::uint16_t>(std::stoi(arguments[1])),
                          .clients = std::stoi(arguments[2]),
                          .up_bytes = std::stoi(arguments[3]),
                          .down_bytes = std::stoi(arguments[4]),
                          .up_per_second = std::stod(arguments[5]),
                          .down_per_second = std::stod(arguments[6])});
} catch (const std::exception& error) {
  std::cerr << "bench-reference: " << error.what() << '\n';
  return 1;
}
