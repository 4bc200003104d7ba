// Usage: tanks-bot [HOST[:PORT]]
#include <iostream>

#include "hunter.hpp"

int main(int argc, char** argv) try {
  tickwire::Client<tanks::Tanks> client{
      {.server = tickwire::resolve(tickwire::parse_host(argc > 1 ? argv[1] : "localhost"))}};

  while (client.state() != tickwire::ClientState::ended) {
    client.wait();
    client.update([&](int /*seat*/) { return tanks::hunt(client); });
    while (const auto wreck = client.receive()) {
      std::cout << "tank " << static_cast<int>(wreck->victim) << " is wrecked\n" << std::flush;
    }
  }
  std::cerr << client.ending().text << '\n';
  return 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
