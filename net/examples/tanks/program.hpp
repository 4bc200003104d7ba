// Argument parsing, Ctrl-C handling and exit codes for the four programs. It has no netcode.
#pragma once

#include <algorithm>
#include <charconv>
#include <csignal>
#include <iostream>
#include <string>
#include <tickwire/types.hpp>
#include <vector>

namespace tanks {

using Arguments = std::vector<std::string>;

inline volatile std::sig_atomic_t interrupted = 0;

inline int parse_int(const std::string& text, int min, int max) {
  int number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error == std::errc{} && *end == '\0' && number >= min && number <= max) return number;
  throw tickwire::UsageError{"'" + text + "' is not a number from " + std::to_string(min) + " to " +
                             std::to_string(max)};
}

/// Runs `program` and returns its exit code. `arguments` holds the defaults, and the command line
/// overrides them in order.
inline int run(int argc, char** argv, const char* usage, Arguments arguments,
               int (*program)(const Arguments&)) try {
  const Arguments typed{argv + 1, argv + argc};
  if (typed == Arguments{"--help"}) {
    std::cout << "Usage: " << usage << '\n';
    return 0;
  }
  if (typed.size() > arguments.size()) throw tickwire::UsageError{"too many arguments"};
  std::ranges::copy(typed, arguments.begin());

  for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, [](int) { interrupted = 1; });
  return program(arguments);
} catch (const tickwire::UsageError& error) {
  std::cerr << error.what() << "\nUsage: " << usage << '\n';
  return 2;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}

}  // namespace tanks
