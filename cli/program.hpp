// What the programs share around `main`: exit codes and stop signals.
#pragma once

#include <functional>
#include <string_view>

#include "cli/platform/process.hpp"

namespace cli {

/// Runs `body` and returns its exit code. An exception becomes one line on standard error, and exit
/// code 2 for a tickwire::UsageError or 1 for any other.
int run(std::string_view program, const std::function<int()>& body) noexcept;

}  // namespace cli
