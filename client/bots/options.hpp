// The command line of tickwire-bots.
#pragma once

#include <optional>
#include <string>

#include "client/bots/lab_options.hpp"
#include "tickwire/lab_types.hpp"

namespace bots {

struct BotProgramOptions {
  tickwire::HostAndPort server;
  /// All but the server's addresses, which are not looked up yet.
  tickwire::BotOptions run;
  std::string name = "Bot";
  /// Whether they show the user's key, which is not read yet.
  bool use_key = false;
  std::string greeting;
  ReportOptions report;
};

/// Empty if --help or --version was all that was asked for. Throws UsageError.
std::optional<BotProgramOptions> read_options(int argc, char** argv);

}  // namespace bots
