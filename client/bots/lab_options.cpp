#include "client/bots/lab_options.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <iostream>

#include "cli/link_help.hpp"
#include "net/base/ticks.hpp"
#include "world/bots/behaviours.hpp"

namespace bots {

void ReportOptions::declare(cli::CommandLine& line) {
  line.repeated("--expect", "CHECK", checks, "Exit 1 unless CHECK is true; may be repeated");
  const auto file_name = [](std::string& value) {
    return [&value](const std::string& file) {
      if (file.empty()) throw tickwire::UsageError{"expected a file name, or -"};
      value = file;
    };
  };
  line.custom("--json", "FILE", "Write the report as JSON; - is standard output", file_name(json));
  line.custom("--html", "FILE", "Write the report as a web page, with plots", file_name(html));
  line.flag("--timeline", timeline, "Add per-second values to the JSON report");
}

std::vector<tickwire::Expectation> ReportOptions::expectations() const {
  std::vector<tickwire::Expectation> all;
  all.reserve(checks.size());
  for (const std::string& check : checks) all.push_back({.check = {check, "--expect"}});
  return all;
}

void ReportOptions::validate(const std::vector<std::string>& inputs) const {
  for (const std::string& input : inputs) {
    for (const std::string& output : {json, html}) {
      if (std::error_code ignored; std::filesystem::is_regular_file(input, ignored) &&
                                   std::filesystem::equivalent(input, output, ignored)) {
        throw tickwire::UsageError{
            fmt::format("the report would overwrite {}; give it another name", input)};
      }
    }
  }
  if (!html.empty() && std::filesystem::path{html}.lexically_normal() ==
                           std::filesystem::path{json}.lexically_normal()) {
    throw tickwire::UsageError{"--json and --html name the same file; give each its own"};
  }
}

std::ostream& ReportOptions::console() const {
  return json == "-" || html == "-" ? std::cerr : std::cout;
}

void declare_seconds(cli::CommandLine& line, double& seconds, const std::string& help) {
  const double max_seconds = tickwire::in_seconds(tickwire::Scenario::longest);
  line.number("--seconds", seconds, 0.001, max_seconds, help);
}

tickwire::Duration to_duration(double seconds) {
  return std::chrono::round<tickwire::Duration>(std::chrono::duration<double>{seconds});
}

void declare_protocol(cli::CommandLine& line, int& protocol) {
  line.integer("--protocol", protocol, 1, 2, "1 speaks the older protocol, with no encryption");
}

std::string lab_help() {
  std::string text = "Behaviours:\n";
  for (const BehaviourInfo& behaviour : behaviours) {
    text += fmt::format("  {:<9} {}\n", behaviour.name, behaviour.description);
  }
  return text + '\n' + cli::link_help() +
         "\nA CHECK compares a key of the report with a number or another key:\n"
         "  'view.stalled_percent<=1'   'shots.hit>=0.98*shots.aimed'\n";
}

}  // namespace bots
