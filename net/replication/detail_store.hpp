// The server's details: the latest variable-size value of each entity, for each audience.
#pragma once

#include <array>
#include <vector>

#include "net/wire/packing.hpp"

namespace tickwire {

struct DetailKey {
  EntityId id{};
  /// `viewers` or `owner`.
  Audience audience{};

  friend auto operator<=>(const DetailKey&, const DetailKey&) = default;
};

class DetailStore {
 public:
  /// The pointers change when the value does, so comparing them finds changes. Both are null if
  /// there is no detail.
  struct Value {
    /// As `pack_payload` returns it.
    SharedPacket payload;
    /// The message that carries it, which all clients share. Null if it is only for spectators.
    SharedPacket message;
  };

  /// A null `payload` removes the detail.
  void set(EntityId id, Audience audience, SharedPacket payload);
  void clear(EntityId id);

  [[nodiscard]] const Value& find(DetailKey key) const;
  /// No id from this one on has ever had a detail.
  [[nodiscard]] std::size_t id_limit() const { return values_.size(); }
  /// Whether any detail has ever had a message.
  [[nodiscard]] bool any_to_send() const { return any_to_send_; }

 private:
  bool any_to_send_ = false;
  std::vector<std::array<Value, 2>> values_;
};

/// A null `payload` makes the message that removes the detail.
SharedPacket detail_message(DetailKey key, const SharedPacket& payload);

}  // namespace tickwire
