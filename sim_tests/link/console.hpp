// The commands that tickwire-link reads from standard input while it runs.
#pragma once

#include <string_view>

#include "tickwire/scenario.hpp"

namespace proxy {

inline constexpr std::string_view console_help =
    "While it runs, it takes these commands on standard input:\n"
    "    [link] LINK                   change the link in both directions\n"
    "    up LINK, down LINK            change it in one direction\n"
    "    off                           make the link perfect, apart from any trace\n"
    "    blackout [up|down] SECONDS    drop every datagram; 0 ends a blackout\n"
    "    hold [up|down] SECONDS        keep every datagram, then deliver them; 0 ends a hold\n"
    "    help                          list these commands";

/// Returns the link event that a line asks for. Throws tickwire::UsageError.
tickwire::Scenario::Event parse_command(std::string_view line);

}  // namespace proxy
