// How the server closes a connection and tells the client why.
#pragma once

#include <string>

#include "net/transport/transport.hpp"
#include "net/wire/packing.hpp"
#include "session.capnp.h"

namespace tickwire {

struct DisconnectReason {
  wire::Goodbye::Reason reason{};
  std::string text;
};

/// ENet's disconnect also carries the reason's code, in case the goodbye does not arrive in time.
inline void send_goodbye(Transport& transport, PeerId peer,
                         const DisconnectReason& disconnect_reason) {
  constexpr std::size_t max_text_bytes = 1000;
  Packer packer;
  auto goodbye = packer.init<wire::ToClient>().initGoodbye();
  goodbye.setReason(disconnect_reason.reason);
  goodbye.setText(disconnect_reason.text.substr(0, max_text_bytes));

  transport.send(peer, Channel::reliable, packer.finish());
  transport.close(peer, static_cast<std::uint32_t>(disconnect_reason.reason) + 1);
}

}  // namespace tickwire
