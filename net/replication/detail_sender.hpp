// Tracks which details one client has, and chooses the messages that bring it up to date.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "net/replication/replicated_state.hpp"

namespace tickwire {

class DetailSender {
 public:
  using Send = std::function<void(const SharedPacket& message)>;

  /// `visible` and `owned` are in ascending order, and the owned entities count as visible too.
  /// Stops after `budget_bytes`, and goes on from there in the next call.
  void update(const ReplicatedState& state, std::span<const EntityId> visible,
              std::span<const EntityId> owned, std::size_t budget_bytes, const Send& send);

 private:
  struct Entry {
    DetailKey key;
    /// What the client has been sent, or null.
    SharedPacket sent;
    Tick last_visible = 0;
  };

  /// Returns whether the client has been sent the latest detail of each.
  bool mark_visible(const ReplicatedState& state, std::span<const EntityId> ids, Audience audience);

  /// Sorted by key.
  std::vector<Entry> entries_;
  /// Where the last call ran out of budget, so that details which keep changing starve no others.
  DetailKey next_key_;
};

}  // namespace tickwire
