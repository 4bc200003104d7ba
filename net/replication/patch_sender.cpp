#include "net/replication/patch_sender.hpp"

#include <algorithm>
#include <limits>

#include "net/wire/delta_words.hpp"
#include "tickwire/detail/per_thread.hpp"

namespace tickwire {
namespace {

constexpr std::size_t packed_key_bytes = 6;

int patch_coordinate(std::int64_t position, std::int32_t size) {
  const std::int64_t floored = (position >= 0 ? position : position - size + 1) / size;
  return static_cast<int>(std::clamp<std::int64_t>(floored, INT16_MIN, INT16_MAX));
}

PatchKey patch_at(Place place, std::int32_t size) {
  return {place.space, static_cast<std::int16_t>(patch_coordinate(place.x, size)),
          static_cast<std::int16_t>(patch_coordinate(place.y, size))};
}

int patches_in_range(const detail::GameInfo& game) {
  return (game.view_range + game.patch_size - 1) / game.patch_size;
}

// The larger of the distances along x and y, from the nearest viewer to the patch's edge.
std::int64_t distance(PatchKey key, std::span<const Place> viewers, std::int64_t size) {
  const auto gap = [&](std::int64_t position, std::int64_t patch) {
    return std::abs(position - std::clamp(position, patch * size, patch * size + size - 1));
  };
  std::int64_t nearest = std::numeric_limits<std::int64_t>::max();
  for (const Place viewer : viewers) {
    if (viewer.space != key.space) continue;
    nearest = std::min(nearest, std::max(gap(viewer.x, key.x), gap(viewer.y, key.y)));
  }
  return nearest;
}

std::size_t packed_patch_bytes(detail::Words words) {
  std::size_t bytes = packed_key_bytes;
  for (const detail::Word word : words)
    bytes += word == 0 ? packed_zero_run_bytes : packed_size(word);
  return bytes;
}

}  // namespace

std::vector<PatchKey> PatchSender::in_view(const detail::GameInfo& game,
                                           std::span<const Place> viewers) {
  const int range = patches_in_range(game);
  std::vector<PatchKey> keys;
  for (const Place viewer : viewers) {
    const PatchKey centre = patch_at(viewer, game.patch_size);
    for (int dx = -range; dx <= range; ++dx) {
      for (int dy = -range; dy <= range; ++dy) {
        const int gap_x = std::max(std::abs(dx) - 1, 0);
        const int gap_y = std::max(std::abs(dy) - 1, 0);
        if (gap_x * gap_x + gap_y * gap_y >= range * range) continue;
        keys.push_back({centre.space, static_cast<std::int16_t>(centre.x + dx),
                        static_cast<std::int16_t>(centre.y + dy)});
      }
    }
  }
  std::ranges::sort(keys);
  keys.erase(std::ranges::unique(keys).begin(), keys.end());
  return keys;
}

std::size_t PatchSender::choose(const ReplicatedState& state, std::span<const Place> viewers,
                                Budget budget, std::vector<PatchKey>& chosen) {
  chosen.clear();
  if (state.game.patch_words == 0) return 0;
  track_edits(state);
  track_viewers(state, viewers);
  if (!any_pending_) return 0;

  thread_local auto& nearest_first =
      detail::new_for_thread<std::vector<std::pair<std::int64_t, Entry*>>>();
  nearest_first.clear();
  for (Entry& entry : entries_) {
    if (entry.acknowledged || !entry.in_view) continue;
    nearest_first.emplace_back(distance(entry.key, viewers, state.game.patch_size), &entry);
  }
  any_pending_ = !nearest_first.empty();
  std::ranges::sort(nearest_first);

  const std::size_t largest = packed_key_bytes + state.game.patch_words * max_packed_word_bytes;
  background_tokens_ = std::min(background_tokens_ + budget.background_bytes,
                                std::max(budget.background_bytes, largest));
  budget.urgent_bytes = std::max(budget.urgent_bytes, largest);

  std::size_t used = 0;
  for (const auto& [gap, entry] : nearest_first) {
    const bool urgent = gap <= state.game.patch_reach;
    if (!urgent && entry->sent_at) continue;

    const std::size_t bytes = packed_patch_bytes(state.patches.find_uncached(entry->key));
    if (used + bytes >
        std::min(budget.total_bytes, urgent ? budget.urgent_bytes : background_tokens_))
      break;
    used += bytes;
    entry->sent_at = state.tick;
    chosen.push_back(entry->key);
  }
  background_tokens_ -= std::min(background_tokens_, used);
  return used;
}

void PatchSender::acknowledge(Tick tick, std::span<const PatchKey> carried) {
  if (!any_pending_) return;
  for (const PatchKey key : carried) {
    Entry* const entry = find(key);
    if (entry != nullptr && entry->changed_at <= tick) entry->acknowledged = true;
  }
  for (Entry& entry : entries_) {
    if (entry.sent_at && *entry.sent_at <= tick) entry.sent_at.reset();
  }
}

void PatchSender::track_viewers(const ReplicatedState& state, std::span<const Place> viewers) {
  const std::int32_t size = state.game.patch_size;
  const auto patch_of = [&](Place viewer) { return patch_at(viewer, size); };
  if (std::ranges::equal(viewer_patches_, viewers, {}, {}, patch_of)) return;
  viewer_patches_.resize(viewers.size());
  std::ranges::transform(viewers, viewer_patches_.begin(), patch_of);

  const std::int64_t keep_distance = std::int64_t{2} * patches_in_range(state.game) * size;
  std::erase_if(entries_, [&](const Entry& entry) {
    return distance(entry.key, viewers, size) > keep_distance;
  });
  for (Entry& entry : entries_) entry.in_view = false;

  auto entry = entries_.begin();
  for (const PatchKey key : in_view(state.game, viewers)) {
    while (entry != entries_.end() && entry->key < key) ++entry;
    if (entry == entries_.end() || entry->key != key) {
      const bool nothing_to_send = state.patches.find_uncached(key).empty();
      entry = entries_.insert(
          entry, {.key = key, .acknowledged = nothing_to_send, .changed_at = state.tick});
    }
    entry->in_view = true;
  }
  any_pending_ = true;
}

void PatchSender::track_edits(const ReplicatedState& state) {
  const bool logged = state.patches.edits_since(edits_seen_, [&](PatchKey key) {
    Entry* const entry = find(key);
    if (entry == nullptr) return;
    *entry = {.key = key, .in_view = entry->in_view, .changed_at = state.tick};
    any_pending_ = true;
  });
  if (!logged) {
    entries_.clear();
    viewer_patches_.clear();
  }
  edits_seen_ = state.patches.edit_count();
}

PatchSender::Entry* PatchSender::find(PatchKey key) {
  const auto found = std::ranges::lower_bound(entries_, key, {}, &Entry::key);
  return found != entries_.end() && found->key == key ? &*found : nullptr;
}

}  // namespace tickwire
