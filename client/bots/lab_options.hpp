// The options that tickwire-bots and tickwire-sim share.
#pragma once

#include <ostream>
#include <string>
#include <vector>

#include "cli/command_line.hpp"
#include "tickwire/scenario.hpp"

namespace bots {

struct ReportOptions {
  /// Declares --expect, --json, --html and --timeline, which write to this object's members.
  void declare(cli::CommandLine& line);
  [[nodiscard]] std::vector<tickwire::Expectation> expectations() const;
  /// Call it after parsing. Throws UsageError if the JSON and the page would go to the same place,
  /// or would overwrite one of the program's `inputs`.
  void validate(const std::vector<std::string>& inputs) const;
  /// The stream for human-readable text: standard output, or standard error if a report goes to
  /// standard output.
  [[nodiscard]] std::ostream& console() const;

  std::vector<std::string> checks;
  std::string json;
  std::string html;
  bool timeline = false;
};

/// Declares --seconds.
void declare_seconds(cli::CommandLine& line, double& seconds, const std::string& help);
tickwire::Duration to_duration(double seconds);

/// Declares --protocol.
void declare_protocol(cli::CommandLine& line, int& protocol);

/// The footer of --help, which explains behaviours, links and checks.
std::string lab_help();

}  // namespace bots
