// What the simulator, the report page and the proxy share about a scenario's events and links.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "tickwire/scenario.hpp"

namespace tickwire::lab {

/// The link after an event of kind `link`. A trace is kept.
TwoWayLink with_link_change(TwoWayLink link, const Scenario::Event& event);

/// When a repeating event that has just happened at `now` happens again, if it does.
std::optional<Duration> next_repeat(const Scenario::Event& event, Duration now,
                                    Duration run_length);

/// Such as "blackout up for 2 s". It does not say whom the event affects.
std::string describe_event(const Scenario::Event& event);

/// The link in netem's syntax, with a mention of its trace.
std::string describe_link(const Link& link);

/// Appends the links that the event sets, if any.
void append_links(const Scenario::Event& event, std::vector<Link>& links);

/// The `link_notes` of all the links, each once. It stops after 20 different links that have notes.
std::vector<std::string> collect_link_notes(std::span<const Link> links);
std::vector<std::string> collect_link_notes(const Scenario& scenario);

}  // namespace tickwire::lab
