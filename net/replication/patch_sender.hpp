// Tracks which patches one client still needs, and chooses those for each snapshot.
//
// Patches travel inside snapshots, so each arrives together with the join, warp or command that
// caused it. A separate reliable log of edits would race the snapshots, and a predicted edit would
// then flicker or be applied twice.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "net/replication/replicated_state.hpp"

namespace tickwire {

class PatchSender {
 public:
  struct Budget {
    /// For patches that prediction can reach. Every snapshot repeats them until acknowledged.
    std::size_t urgent_bytes = 0;
    /// For the other patches. They are sent once, nearest first, and again only if lost.
    std::size_t background_bytes = 0;
    /// For both together.
    std::size_t total_bytes = 0;
  };

  /// Replaces `chosen` with this snapshot's patches. Returns an upper bound on their packed size.
  std::size_t choose(const ReplicatedState& state, std::span<const Place> viewers, Budget budget,
                     std::vector<PatchKey>& chosen);

  /// Records that the client has the snapshot of `tick`, which held the `carried` patches.
  void acknowledge(Tick tick, std::span<const PatchKey> carried);

  /// The keys of the patches in range of the viewers, sorted.
  static std::vector<PatchKey> in_view(const detail::GameInfo& game,
                                       std::span<const Place> viewers);

 private:
  struct Entry {
    PatchKey key;
    bool in_view = true;
    bool acknowledged = false;
    /// Only snapshots from this tick on carry the patch's current contents.
    Tick changed_at = 0;
    std::optional<Tick> sent_at;
  };

  void track_viewers(const ReplicatedState& state, std::span<const Place> viewers);
  void track_edits(const ReplicatedState& state);
  Entry* find(PatchKey key);

  /// Sorted by key. Keeps patches just out of view, so that walking back and forth resends nothing.
  std::vector<Entry> entries_;
  std::vector<PatchKey> viewer_patches_;
  std::uint64_t edits_seen_ = 0;
  /// False only when every entry in view is acknowledged.
  bool any_pending_ = false;
  /// A token bucket, in bytes. It lets a budget smaller than one patch send a patch now and then.
  std::size_t background_tokens_ = 0;
};

}  // namespace tickwire
