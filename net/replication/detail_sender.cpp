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
  bool up_to_date = mark_visible(state, {&whole_world, 1}, Audience::viewers);
  up_to_date &= mark_visible(state, owned, Audience::viewers);
  up_to_date &= mark_visible(state, owned, Audience::owner);
  up_to_date &= mark_visible(state, visible, Audience::viewers);

  const Tick expired = state.tick - TickRate{state.game.tick_rate}.whole_ticks(keep_out_of_view);
  const std::size_t first =
      std::ranges::lower_bound(entries_, next_key_, {}, &Entry::key) - entries_.begin();
  const auto has_expired = [&](const Entry& entry) { return entry.last_visible <= expired; };
  if (up_to_date && budget_bytes > 0 && std::ranges::none_of(entries_, has_expired)) {
    // Where the loop below would end.
    if (!entries_.empty())
      next_key_ = entries_[(first + entries_.size() - 1) % entries_.size()].key;
    return;
  }

  std::size_t used = 0;
  for (std::size_t i = 0; i < entries_.size(); ++i) {
    Entry& entry = entries_[(first + i) % entries_.size()];
    next_key_ = entry.key;
    if (used >= budget_bytes) break;

    const bool in_view = entry.last_visible == state.tick;
    if (!in_view && !has_expired(entry)) continue;
    const SharedPacket& latest = state.details.find(entry.key).message;
    if (in_view ? latest == entry.sent : !entry.sent) continue;

    entry.sent = in_view ? latest : nullptr;
    const SharedPacket message = entry.sent ? entry.sent : detail_message(entry.key, nullptr);
    used += message->size();
    send(message);
  }
  std::erase_if(entries_, [](const Entry& entry) { return !entry.sent; });
}

bool DetailSender::mark_visible(const ReplicatedState& state, std::span<const EntityId> ids,
                                Audience audience) {
  if (ids.empty()) return true;
  bool up_to_date = true;
  auto entry =
      std::ranges::lower_bound(entries_, DetailKey{ids.front(), audience}, {}, &Entry::key);

  for (const EntityId id : ids) {
    const DetailKey key{id, audience};
    while (entry != entries_.end() && entry->key < key) ++entry;
    const SharedPacket& latest = state.details.find(key).message;
    if (entry == entries_.end() || entry->key != key) {
      if (!latest || entries_.size() >= detail::max_client_details) continue;
      entry = entries_.insert(entry, {.key = key});
    }
    entry->last_visible = state.tick;
    up_to_date &= entry->sent == latest;
    ++entry;
  }
  return up_to_date;
}

}  // namespace tickwire
