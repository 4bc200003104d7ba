// Hashes the server's world, and compares a client's state with it. For the lab and the tests.
#pragma once

#include "net/base/inspection.hpp"
#include "net/server/sessions.hpp"

namespace tickwire {

/// See InspectableServer for what these mean.
std::uint64_t hash_world(const ReplicatedState& state, const Sessions& sessions,
                         detail::ServerHooks& hooks);
std::optional<std::string> find_disagreement(const ReplicatedState& state, const Sessions& sessions,
                                             detail::ServerHooks& hooks, InspectableClient& client);

}  // namespace tickwire
