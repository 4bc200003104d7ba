#include "net/lab/scenario/events.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "net/base/ticks.hpp"
#include "net/lab/scenario/scenario_file.hpp"

namespace tickwire::lab {

TwoWayLink with_link_change(TwoWayLink link, const Scenario::Event& event) {
  const auto change = [](Link& direction, const std::optional<Link>& changed) {
    if (changed) direction.trace = std::exchange(direction, *changed).trace;
  };
  change(link.up, event.up);
  change(link.down, event.down);
  return link;
}

std::optional<Duration> next_repeat(const Scenario::Event& event, Duration now,
                                    Duration run_length) {
  const Duration again = now + event.every.value_or(Duration{});
  if (again > now && again < event.until.value_or(run_length)) return again;
  return std::nullopt;
}

std::string describe_event(const Scenario::Event& event) {
  const EventAction& action = *std::ranges::find(event_actions, event.kind, &EventAction::kind);
  std::string text{action.word};
  if (event.up && event.up == event.down) return text + ": " + to_string(*event.up);
  if (event.up) text += " up: " + to_string(*event.up) + (event.down ? ";" : "");
  if (event.down) text += " down: " + to_string(*event.down);

  if (event.direction != TwoWayLink::Direction::both) {
    text += event.direction == TwoWayLink::Direction::up ? " up" : " down";
  }
  if (action.has_duration) {
    text += fmt::format(" for {} s", in_seconds(event.length));
  }
  return text;
}

std::string describe_link(const Link& link) {
  return (link.trace ? "a trace, then " : "") + to_string(link);
}

void append_links(const Scenario::Event& event, std::vector<Link>& links) {
  if (event.up) links.push_back(*event.up);
  if (event.down) links.push_back(*event.down);
}

std::vector<std::string> collect_link_notes(std::span<const Link> links) {
  // A note can take milliseconds, and a scenario can have thousands of links.
  constexpr std::size_t max_links_with_notes = 20;
  std::set<std::string> noted;
  std::vector<std::string> all;

  for (const Link& link : links) {
    if (noted.size() == max_links_with_notes) break;
    const std::string words = to_string(link);
    if (noted.contains(words)) continue;
    for (const std::string& note : link_notes(link)) {
      noted.insert(words);
      if (std::ranges::find(all, note) == all.end()) all.push_back(note);
    }
  }
  return all;
}

std::vector<std::string> collect_link_notes(const Scenario& scenario) {
  std::vector<Link> links;
  for (const Scenario::Group& group : scenario.groups) {
    links.insert(links.end(), {group.link.up, group.link.down});
  }
  for (const Scenario::Event& event : scenario.events) append_links(event, links);
  return collect_link_notes(links);
}

}  // namespace tickwire::lab
