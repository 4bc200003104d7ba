#include "client/bots/lab_options.hpp"

#include <fmt/core.h>

#include "client/bots/behaviours.hpp"

namespace bots {

void ReportOptions::declare(cli::CommandLine& line) {
  line.repeated("--expect", "CHECK", checks, "Exit 1 unless this holds; may be repeated");
  line.text("--json", "FILE", json, "Write the report as JSON; - is standard output");
  line.flag("--timeline", timeline, "Add each second's figures to the JSON");
}

std::vector<tickwire::Expectation> ReportOptions::expectations() const {
  std::vector<tickwire::Expectation> all;
  all.reserve(checks.size());
  for (const std::string& check : checks) all.push_back({.check = {check, "--expect"}});
  return all;
}

void declare_seconds(cli::CommandLine& line, double& seconds, const std::string& help) {
  const double most = std::chrono::duration<double>{tickwire::Scenario::longest}.count();
  line.number("--seconds", seconds, 0.001, most, help);
}

tickwire::Duration to_duration(double seconds) {
  return std::chrono::round<tickwire::Duration>(std::chrono::duration<double>{seconds});
}

std::string lab_help() {
  std::string text = "Behaviours:\n";
  for (const BehaviourInfo& behaviour : behaviours) {
    text += fmt::format("  {:<8}{}\n", behaviour.name, behaviour.description);
  }

  text +=
      "\nA LINK is a profile, or words of tc netem: delay TIME [JITTER], loss P%,\n"
      "loss gemodel P% [R%], duplicate P%, reorder P%, rate RATE, limit PACKETS.\n";
  for (const tickwire::LinkProfile& profile : tickwire::link_profiles()) {
    text += fmt::format("  {:<8}{}\n", profile.name, profile.words);
  }

  return text +
         "\nA CHECK compares a key of the report with a number or another key:\n"
         "  'view.stalled_percent<=1'   'shots.hit>=0.98*shots.aimed'\n";
}

}  // namespace bots
