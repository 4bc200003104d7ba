#include "net/secure/channel.hpp"

#include <cassert>

#include "net/secure/datagram_cipher.hpp"

namespace tickwire::secure {

std::optional<ConnectionId> connection_id_of(Bytes datagram) {
  if (datagram.size() < overhead_bytes) return std::nullopt;
  return read_little_endian(datagram.subspan(1, 3));
}

bool Channel::seal(Type type, std::span<std::byte> datagram) {
  assert(datagram.size() >= overhead_bytes);
  if (used_up()) return false;

  datagram[0] = static_cast<std::byte>(type);
  write_little_endian(id_, datagram.subspan(1, 3));
  write_little_endian(static_cast<std::uint32_t>(next_counter_), datagram.subspan(4, 4));
  encrypt_datagram(send_key_, next_counter_++, datagram.first<header_bytes>(),
                   datagram.subspan(header_bytes));
  return true;
}

std::optional<Channel::Opened> Channel::open(Bytes datagram, std::span<std::byte> buffer) {
  if (connection_id_of(datagram) != id_ || used_up()) return std::nullopt;
  const std::size_t size = datagram.size() - overhead_bytes;
  const std::uint32_t counter = read_little_endian(datagram.subspan(4, 4));
  if (size > buffer.size() || !window_.accepts(counter)) return std::nullopt;

  if (!decrypt_datagram(receive_key_, counter, datagram.first<header_bytes>(),
                        datagram.subspan(header_bytes), buffer.data())) {
    return std::nullopt;
  }
  const Opened opened{buffer.first(size), window_.is_newest(counter), window_.leaves_gap(counter)};
  window_.record(counter);
  return opened;
}

}  // namespace tickwire::secure
