// Which patches one client still lacks.
//
// Patches travel inside snapshots, so each arrives with the join, warp or command that it follows
// from. A reliable log of edits would race the snapshots, and a hole would be dug twice or blink.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "net/replication/replicated_state.hpp"

namespace tickwire {

class PatchSender {
 public:
  struct Budget {
    /// For patches that a prediction can reach, which go in every snapshot until acknowledged.
    std::size_t urgent_bytes = 0;
    /// For the others, which go once, nearest first, and again if lost.
    std::size_t background_bytes = 0;
    /// For both together.
    std::size_t total_bytes = 0;
  };

  /// Replaces `chosen` with this snapshot's patches, and gives the most that they pack to.
  std::size_t choose(const ReplicatedState& state, std::span<const Place> viewers, Budget budget,
                     std::vector<PatchKey>& chosen);

  /// The client has the snapshot of that tick, which carried those patches.
  void acknowledge(Tick tick, std::span<const PatchKey> carried);

  /// The patches in view of the eyes, in order.
  static std::vector<PatchKey> in_view(const detail::GameInfo& game,
                                       std::span<const Place> viewers);

 private:
  struct Entry {
    PatchKey key;
    bool in_view = true;
    bool acknowledged = false;
    /// Only a snapshot from this tick on can make it known.
    Tick changed_at = 0;
    std::optional<Tick> sent_at;
  };

  void track_viewers(const ReplicatedState& state, std::span<const Place> viewers);
  void track_edits(const ReplicatedState& state);
  Entry* find(PatchKey key);

  /// By key. Includes some just out of view, so that walking to and fro resends nothing.
  std::vector<Entry> entries_;
  std::vector<PatchKey> viewer_patches_;
  std::uint64_t edits_seen_ = 0;
  /// False only when every entry in view is known.
  bool any_pending_ = false;
  /// Lets a budget that is smaller than a patch send one now and then.
  std::size_t background_tokens_ = 0;
};

}  // namespace tickwire
