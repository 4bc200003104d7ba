// Runs one console command on a server, over a connection that has no player.
#pragma once

#include "server/admin/options.hpp"

namespace admin {

/// Prints the reply. Throws tickwire::Error if the server refuses, or the command fails.
void run_remote_command(const Options& options, const tickwire::SecretKey& key);

}  // namespace admin
