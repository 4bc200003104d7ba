// What scripts/bench holds tickwire-server against. It links nothing of tickwire's.
#include <exception>
#include <iostream>
#include <map>
#include <string>
#include <vector>

#include "sim_tests/bench/reference/tick_loop.hpp"

int main(int argc, char** argv) try {
  using namespace yardstick;
  const std::map<std::string, void (*)(const Workload&)> jobs{{"serve-floor", serve_floor},
                                                              {"load-floor", load_floor},
                                                              {"serve-baseline", serve_baseline},
                                                              {"load-baseline", load_baseline}};
  const std::vector<std::string> words{argv + 1, argv + argc};
  if (words.size() != 6 || !jobs.contains(words[0])) {
    std::cerr << "Usage: yardstick serve-floor|load-floor|serve-baseline|load-baseline PORT "
                 "CLIENTS UP_BYTES DOWN_BYTES DOWN_PER_SECOND\n";
    return 2;
  }

  jobs.at(words[0])({.port = static_cast<std::uint16_t>(std::stoi(words[1])),
                     .clients = std::stoi(words[2]),
                     .up_bytes = std::stoi(words[3]),
                     .down_bytes = std::stoi(words[4]),
                     .down_per_second = std::stod(words[5])});
} catch (const std::exception& error) {
  std::cerr << "yardstick: " << error.what() << '\n';
  return 1;
}
