// The options and warnings about encryption that the client programs share.
#pragma once

#include <optional>
#include <string>

#include "cli/command_line.hpp"
#include "tickwire/client_types.hpp"

namespace cli {

/// Declares --server-key. `fingerprint` gets the form that `tickwire::parse_fingerprint` returns.
void declare_server_key(CommandLine& line, std::string& fingerprint);

/// One line that tells the user what is unsafe about a connection, if anything is.
std::optional<std::string> security_warning(const tickwire::ServerSecurity& security);

}  // namespace cli
