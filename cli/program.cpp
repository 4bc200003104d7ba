#include "cli/program.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <iostream>

#include "tickwire/types.hpp"

namespace cli {
namespace {

std::atomic<bool> stop_signalled{false};

// A standard stream that is closed would give its number to the next socket or file.
void fill_closed_streams() {
  int spare = open("/dev/null", O_RDWR);
  while (spare >= 0 && spare <= STDERR_FILENO) spare = dup(spare);
  if (spare >= 0) close(spare);
}

}  // namespace

int run(std::string_view program, const std::function<int()>& body) noexcept {
  fill_closed_streams();
  try {
    return body();
  } catch (const std::exception& error) {
    std::cerr << program << ": " << error.what() << '\n';
    return dynamic_cast<const tickwire::UsageError*>(&error) != nullptr ? 2 : 1;
  }
}

void catch_stop_signals() {
  const auto note = [](int /*signal*/) { stop_signalled = true; };
  std::signal(SIGINT, note);
  std::signal(SIGTERM, note);
  // Under nohup a hang-up stays ignored.
  if (std::signal(SIGHUP, note) == SIG_IGN) std::signal(SIGHUP, SIG_IGN);
  std::signal(SIGPIPE, SIG_IGN);
}

bool stop_requested() {
  return stop_signalled;
}

}  // namespace cli
