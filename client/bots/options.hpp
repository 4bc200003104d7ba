// The command line of tickwire-bots.
#pragma once

#include <optional>
#include <string>

#include "client/bots/lab_options.hpp"
#include "tickwire/lab_types.hpp"

namespace bots {

struct BotProgramOptions {
  tickwire::HostAndPort server;
  /// Complete except for the server's addresses, which are resolved later.
  tickwire::BotOptions run;
  std::string name = "Bot";
  /// Whether the bots identify themselves with the user's key, which is loaded later.
  bool use_key = false;
  std::string greeting;
  bool quiet = false;
  ReportOptions report;
};

/// Empty after printing --help or --version. Throws UsageError.
std::optional<BotProgramOptions> read_options(int argc, char** argv);

}  // namespace bots
