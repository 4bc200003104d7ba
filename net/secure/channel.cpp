#include "net/secure/channel.hpp"

#include <cassert>
#include <cstring>
#include <utility>

#include "net/secure/datagram_cipher.hpp"

namespace tickwire::secure {
namespace {

std::uint32_t counter_of(Bytes datagram) {
  return read_little_endian(datagram.subspan(4, 4));
}

void encrypt(const noise::CipherKey& key, std::uint64_t counter, std::span<std::byte> datagram) {
  encrypt_datagram(key, counter, datagram.first<header_bytes>(), datagram.subspan(header_bytes));
}

bool decrypt(const noise::CipherKey& key, Bytes datagram, std::byte* out) {
  return decrypt_datagram(key, counter_of(datagram), datagram.first<header_bytes>(),
                          datagram.subspan(header_bytes), out);
}

}  // namespace

std::optional<ConnectionId> connection_id_of(Bytes datagram) {
  if (datagram.size() < overhead_bytes) return std::nullopt;
  return read_little_endian(datagram.subspan(1, 3));
}

void Encryptor::run(std::span<std::byte> datagram) {
  if (!std::exchange(done, true)) encrypt(key, counter, datagram);
}

void Decryptor::run(std::span<std::byte> datagram) {
  if (!authentic) authentic = decrypt(key, datagram, &datagram[header_bytes]);
}

bool Channel::seal(Type type, std::span<std::byte> datagram) {
  if (used_up()) return false;
  write_header(type, datagram);
  encrypt(send_key_, next_counter_++, datagram);
  return true;
}

std::optional<Encryptor> Channel::begin_seal(Type type, std::span<std::byte> datagram) {
  if (used_up()) return std::nullopt;
  write_header(type, datagram);
  return Encryptor{send_key_, next_counter_++};
}

std::optional<Decryptor> Channel::begin_open(Bytes datagram) const {
  if (!expects(datagram)) return std::nullopt;
  return Decryptor{receive_key_};
}

std::optional<Channel::Opened> Channel::open(Bytes datagram, std::span<std::byte> buffer,
                                             const std::optional<Decryptor>& decryptor) {
  if (!expects(datagram)) return std::nullopt;
  const std::size_t size = datagram.size() - overhead_bytes;
  if (size > buffer.size()) return std::nullopt;

  // The keys differ if a new connection has taken the slot since `begin_open`.
  const bool done = decryptor && std::memcmp(decryptor->key.data(), receive_key_.data(),
                                             receive_key_.size()) == 0;
  const bool authentic =
      done ? decryptor->authentic.value_or(false) : decrypt(receive_key_, datagram, buffer.data());
  if (!authentic) return std::nullopt;

  const std::uint32_t counter = counter_of(datagram);
  const Opened opened{done ? datagram.subspan(header_bytes, size) : buffer.first(size),
                      window_.is_newest(counter)};
  window_.record(counter);
  return opened;
}

bool Channel::expects(Bytes datagram) const {
  return connection_id_of(datagram) == id_ && !used_up() && window_.accepts(counter_of(datagram));
}

void Channel::write_header(Type type, std::span<std::byte> datagram) const {
  assert(datagram.size() >= overhead_bytes);
  datagram[0] = static_cast<std::byte>(type);
  write_little_endian(id_, datagram.subspan(1, 3));
  write_little_endian(static_cast<std::uint32_t>(next_counter_), datagram.subspan(4, 4));
}

}  // namespace tickwire::secure
