// The server's details: the latest variable-size value of each entity, for each audience.
#pragma once

#include <array>
#include <vector>

#include "net/wire/packing.hpp"

namespace tickwire {

struct DetailKey {
  EntityId id{};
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
    /// The message that carries it, which all clients share.
    SharedPacket message;
  };

  /// A null `payload` removes the detail.
  void set(DetailKey key, SharedPacket payload);
  void clear(EntityId id);

  [[nodiscard]] const Value& find(DetailKey key) const;
  /// No id from this one on has ever had a detail.
  [[nodiscard]] std::size_t id_limit() const { return values_.size(); }

 private:
  std::vector<std::array<Value, 2>> values_;
};

/// A null `payload` makes the message that removes the detail.
SharedPacket detail_message(DetailKey key, const SharedPacket& payload);

}  // namespace tickwire
