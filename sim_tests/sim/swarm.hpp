// Swarm testing: generates a small random scenario from a seed, to try combinations of faults that
// nobody would write by hand.
#pragma once

#include <chrono>
#include <cstdint>
#include <string>

namespace sim {

inline constexpr std::chrono::seconds mean_swarm_length{86};

/// Returns the text of a scenario file. It contains only faults that a session must survive.
std::string generate_swarm_scenario(std::uint64_t seed);

}  // namespace sim
