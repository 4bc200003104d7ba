// An exchange as text: one packet a line, after its way and its channel, in hexadecimal.
#pragma once

#include <filesystem>
#include <vector>

#include "sim_tests/protocol/relay.hpp"

namespace tickwire::testing {

struct Recording {
  Packet query;
  Packet listing;
  std::vector<Passage> passages;
};

Recording read_recording(const std::filesystem::path& file);
void write_recording(const Recording& recording, const std::filesystem::path& file);

}  // namespace tickwire::testing
