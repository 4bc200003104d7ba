// Draws a small scenario from a seed, to try mixtures that nobody would think of writing.
#pragma once

#include <chrono>
#include <cstdint>
#include <string>

namespace sim {

inline constexpr std::chrono::seconds mean_swarm_length{86};

/// The text of a scenario file. Every fault in it is one that a session promises to outlive.
std::string generate_swarm_scenario(std::uint64_t seed);

}  // namespace sim
