// Datagrams as text, so that tests read easily.
#pragma once

#include <string>
#include <vector>

#include "net/platform/platform.hpp"

namespace tickwire {

using Texts = std::vector<std::string>;

inline void send_text(Socket& from, const Route& to, std::string_view text) {
  from.send(to, std::as_bytes(std::span{text}));
}

inline std::string text_of(const Datagram& datagram) {
  return {reinterpret_cast<const char*>(datagram.bytes.data()), datagram.bytes.size()};
}

inline Texts drain(Socket& socket) {
  Texts texts;
  while (const auto datagram = socket.receive()) texts.push_back(text_of(*datagram));
  return texts;
}

}  // namespace tickwire
