#include "sim_tests/protocol/recording.hpp"

#include <kj/encoding.h>

#include <fstream>
#include <limits>
#include <stdexcept>
#include <string>

namespace tickwire::testing {

RecordedExchange read_recording(const std::filesystem::path& file) {
  std::ifstream in{file};
  const auto next_packet = [&] {
    std::string hex;
    in >> hex;
    const auto bytes = kj::decodeHex({hex.data(), hex.size()});
    if (bytes.hadErrors) throw std::runtime_error{file.string() + " is damaged"};
    return *share(std::as_bytes(std::span{bytes.begin(), bytes.size()}));
  };

  RecordedExchange recording;
  for (std::string word; in >> word;) {
    if (word == "#") {
      in.ignore(std::numeric_limits<std::streamsize>::max(), '\n');
    } else if (word == "query") {
      recording.query = next_packet();
    } else if (word == "listing") {
      recording.listing = next_packet();
    } else {
      int channel = 0;
      in >> channel;
      recording.packets.push_back({word == "up" ? PacketDirection::up : PacketDirection::down,
                                   static_cast<Channel>(channel), next_packet()});
    }
  }
  if (recording.packets.empty()) throw std::runtime_error{file.string() + " contains no packets"};
  return recording;
}

void write_recording(const RecordedExchange& recording, const std::filesystem::path& file) {
  const auto hex = [](const Packet& packet) {
    return std::string{kj::encodeHex(to_kj(packet)).cStr()};
  };

  std::ofstream out{file};
  out << "# Protocol version " << wire::PROTOCOL_VERSION
      << ", as script.hpp plays it. Released peers speak this, so it is never recorded again.\n";
  out << "query " << hex(recording.query) << "\nlisting " << hex(recording.listing) << '\n';
  for (const auto& [direction, channel, packet] : recording.packets) {
    out << (direction == PacketDirection::up ? "up " : "down ") << static_cast<int>(channel) << ' '
        << hex(packet) << '\n';
  }
}

}  // namespace tickwire::testing
