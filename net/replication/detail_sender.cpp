#include "net/replication/detail_sender.hpp"

#include <algorithm>

#include "tickwire/detail/client_core.hpp"

namespace tickwire {
namespace {

// The client draws an entity for a moment after it has left the view, and one that comes back soon
// need not be sent again. This is shorter than the delay before an id is reused.
constexpr std::chrono::seconds keep_out_of_view{2};

}  // namespace

void DetailSender::update(const ReplicatedState& state, std::span<const EntityId> visible,
                          std::span<const EntityId> owned, std::size_t budget_bytes,
                          const Send& send) {
  mark_visible(state, {whole_world, Audience::viewers});
  for (const EntityId id : owned) {
    mark_visible(state, {id, Audience::viewers});
    mark_visible(state, {id, Audience::owner});
  }
  for (const EntityId id : visible) mark_visible(state, {id, Audience::viewers});

  const Tick expired = state.tick - TickRate{state.game.tick_rate}.whole_ticks(keep_out_of_view);
  const std::size_t first =
      std::ranges::lower_bound(entries_, next_key_, {}, &Entry::key) - entries_.begin();
  std::size_t used = 0;
  for (std::size_t i = 0; i < entries_.size(); ++i) {
    Entry& entry = entries_[(first + i) % entries_.size()];
    next_key_ = entry.key;
    if (used >= budget_bytes) break;

    const bool in_view = entry.last_visible == state.tick;
    if (!in_view && entry.last_visible > expired) continue;
    const SharedPacket& latest = state.details.find(entry.key).message;
    if (in_view ? latest == entry.sent : !entry.sent) continue;

    entry.sent = in_view ? latest : nullptr;
    const SharedPacket message = entry.sent ? entry.sent : detail_message(entry.key, nullptr);
    used += message->size();
    send(message);
  }
  std::erase_if(entries_, [](const Entry& entry) { return !entry.sent; });
}

void DetailSender::mark_visible(const ReplicatedState& state, DetailKey key) {
  const auto entry = std::ranges::lower_bound(entries_, key, {}, &Entry::key);
  if (entry != entries_.end() && entry->key == key) {
    entry->last_visible = state.tick;
  } else if (state.details.find(key).message && entries_.size() < detail::max_client_details) {
    entries_.insert(entry, {.key = key, .last_visible = state.tick});
  }
}

}  // namespace tickwire
