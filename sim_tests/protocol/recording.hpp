// Reads and writes a recorded exchange. Each line is one packet: its direction, its channel, and
// its bytes in hexadecimal.
#pragma once

#include <filesystem>
#include <vector>

#include "sim_tests/protocol/relay.hpp"

namespace tickwire::testing {

struct RecordedExchange {
  Packet query;
  Packet listing;
  std::vector<RelayedPacket> packets;
};

RecordedExchange read_recording(const std::filesystem::path& file);
void write_recording(const RecordedExchange& recording, const std::filesystem::path& file);

}  // namespace tickwire::testing
