// How a server ends a connection.
#pragma once

#include <string>

#include "net/transport/transport.hpp"
#include "net/wire/packing.hpp"
#include "session.capnp.h"

namespace tickwire {

struct Farewell {
  wire::Goodbye::Reason reason{};
  std::string text;
};

/// The reason also rides on ENet's disconnect, in case the text cannot get through in time.
inline void say_goodbye(Transport& transport, PeerId peer, const Farewell& farewell) {
  constexpr std::size_t max_text_bytes = 1000;
  Packer packer;
  auto goodbye = packer.init<wire::ToClient>().initGoodbye();
  goodbye.setReason(farewell.reason);
  goodbye.setText(farewell.text.substr(0, max_text_bytes));

  transport.send(peer, Channel::reliable, packer.finish());
  transport.close(peer, static_cast<std::uint32_t>(farewell.reason) + 1);
}

}  // namespace tickwire
