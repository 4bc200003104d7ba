#include "net/transport/enet_validation.hpp"

#include <enet/enet.h>

#include <algorithm>
#include <cstring>

namespace tickwire {
namespace {

constexpr const char* truncated = "a truncated datagram";
constexpr const char* oversized = "an oversized message";

template <typename T>
T load(Bytes bytes) {
  T value{};
  if (!bytes.empty()) std::memcpy(&value, bytes.data(), std::min(sizeof value, bytes.size()));
  return value;
}

std::size_t header_size(Bytes datagram) {
  const bool timed =
      (ntohs(load<enet_uint16>(datagram)) & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME) != 0;
  return timed ? sizeof(ENetProtocolHeader) : sizeof(enet_uint16);
}

// With a fixed MTU there is only one way to split a packet. Requiring it rules out gaps.
const char* validate_fragment(const ENetProtocolSendFragment& fragment, Protocol protocol) {
  const std::size_t fragment_bytes = max_unreliable_bytes(protocol);
  const std::size_t total = ntohl(fragment.totalLength);
  const std::size_t offset = ntohl(fragment.fragmentOffset);
  if (total > max_reliable_bytes) return oversized;

  const bool well_formed =
      offset < total && offset == ntohl(fragment.fragmentNumber) * fragment_bytes &&
      ntohl(fragment.fragmentCount) == (total + fragment_bytes - 1) / fragment_bytes &&
      ntohs(fragment.dataLength) == std::min(fragment_bytes, total - offset);
  return well_formed ? nullptr : "a malformed fragment";
}

const char* validate_commands(Bytes commands, Protocol protocol, int& packets) {
  for (int count = 0; !commands.empty(); ++count) {
    if (count == ENET_PROTOCOL_MAXIMUM_PACKET_COMMANDS) return "too many packets in a datagram";
    const auto command = load<ENetProtocol>(commands);
    const int type = command.header.command & ENET_PROTOCOL_COMMAND_MASK;
    std::size_t payload = 0;
    if (type != ENET_PROTOCOL_COMMAND_ACKNOWLEDGE) ++packets;

    switch (type) {
      case ENET_PROTOCOL_COMMAND_SEND_RELIABLE:
        payload = ntohs(command.sendReliable.dataLength);
        break;
      case ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE:
        payload = ntohs(command.sendUnreliable.dataLength);
        break;
      case ENET_PROTOCOL_COMMAND_SEND_FRAGMENT:
        if (const char* fault = validate_fragment(command.sendFragment, protocol)) return fault;
        payload = ntohs(command.sendFragment.dataLength);
        break;
      case ENET_PROTOCOL_COMMAND_ACKNOWLEDGE:
      case ENET_PROTOCOL_COMMAND_VERIFY_CONNECT:
      case ENET_PROTOCOL_COMMAND_DISCONNECT:
      case ENET_PROTOCOL_COMMAND_PING:
      case ENET_PROTOCOL_COMMAND_BANDWIDTH_LIMIT:
      case ENET_PROTOCOL_COMMAND_THROTTLE_CONFIGURE:
        break;
      default:
        return "a kind of ENet packet that the protocol does not use";
    }

    const std::size_t size = enet_protocol_command_size(command.header.command) + payload;
    if (size > commands.size()) return truncated;
    commands = commands.subspan(size);
  }
  return nullptr;
}

}  // namespace

DatagramInfo validate_datagram(Bytes datagram, Protocol protocol) {
  const std::size_t header = header_size(datagram);
  if (datagram.size() <= header) return {.fault = truncated};

  const enet_uint16 first = ntohs(load<enet_uint16>(datagram));
  const std::size_t slot = first & ENET_PROTOCOL_MAXIMUM_PEER_ID;
  const Bytes commands = datagram.subspan(header);
  if ((first & ENET_PROTOCOL_HEADER_FLAG_COMPRESSED) != 0) return {.fault = "compression"};

  if (slot != ENET_PROTOCOL_MAXIMUM_PEER_ID) {
    const int session =
        (first & ENET_PROTOCOL_HEADER_SESSION_MASK) >> ENET_PROTOCOL_HEADER_SESSION_SHIFT;
    DatagramInfo info{.slot = slot, .session = static_cast<std::uint8_t>(session)};
    info.fault = validate_commands(commands, protocol, info.packets);
    return info;
  }

  const auto request = load<ENetProtocolConnect>(commands);
  if (commands.size() < sizeof request ||
      (request.header.command & ENET_PROTOCOL_COMMAND_MASK) != ENET_PROTOCOL_COMMAND_CONNECT) {
    return {.fault = "not a connection request"};
  }
  DatagramInfo info{.connect_id = request.connectID};
  info.fault = validate_commands(commands.subspan(sizeof request), protocol, info.packets);
  return info;
}

void rewrite_slot(std::span<std::byte> datagram, std::size_t slot) {
  const enet_uint16 flags = ntohs(load<enet_uint16>(datagram)) & ~ENET_PROTOCOL_MAXIMUM_PEER_ID;
  const enet_uint16 first = htons(flags | slot);
  std::memcpy(datagram.data(), &first, sizeof first);
}

void limit_requested_mtu(std::span<std::byte> datagram, Protocol protocol) {
  const auto commands = datagram.subspan(header_size(datagram));
  auto request = load<ENetProtocolConnect>(commands);
  request.mtu = htonl(std::min<enet_uint32>(ntohl(request.mtu), enet_mtu(protocol)));
  std::memcpy(commands.data(), &request, sizeof request);
}

}  // namespace tickwire
