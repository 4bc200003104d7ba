// The parts of the scenario file format that other code needs.
#pragma once

#include <array>
#include <string>
#include <string_view>

#include "tickwire/scenario.hpp"

namespace tickwire::lab {

/// A value of an event's key `do`.
struct EventAction {
  using Kind = Scenario::Event::Kind;

  std::string_view word;
  Kind kind;
  bool has_duration = false;
};

inline constexpr std::array<EventAction, 9> event_actions{
    {{"link", EventAction::Kind::link},
     {"blackout", EventAction::Kind::blackout, true},
     {"hold", EventAction::Kind::hold, true},
     {"freeze", EventAction::Kind::freeze, true},
     {"join", EventAction::Kind::join},
     {"leave", EventAction::Kind::leave},
     {"change_port", EventAction::Kind::change_port},
     {"change_ip", EventAction::Kind::change_ip},
     {"stall_server", EventAction::Kind::stall, true}}};

/// Like `read_scenario`. Errors show `name` in place of a file name.
Scenario parse_scenario(std::string_view text, const std::string& name);

}  // namespace tickwire::lab
