#include "net/replication/change_tracker.hpp"

#include <algorithm>

namespace tickwire {

void ChangeTracker::collect(const ReplicatedState& state, WorldChanges& changes) {
  collect_entities(state.entities, changes);
  collect_patches(state.patches, changes);
  collect_details(state.details, changes);
}

void ChangeTracker::collect_entities(const EntityStore& entities, WorldChanges& changes) {
  const std::size_t width = changes.entities.width = entities.width();
  placements_.resize(entities.id_limit());
  words_.resize(entities.id_limit() * width);

  for (std::size_t index = 0; index < placements_.size(); ++index) {
    const auto id = static_cast<EntityId>(index);
    std::optional<WorldChanges::Placement>& known = placements_[index];
    if (!entities.in_play(id)) {
      if (known) changes.removed.push_back(id);
      known.reset();
      continue;
    }

    const WorldChanges::Placement placement{entities.place(id), entities.warp(id)};
    const detail::Words words = entities.words(id);
    const std::span known_words = std::span{words_}.subspan(index * width, width);
    if (known == placement && std::ranges::equal(known_words, words)) continue;

    known = placement;
    std::ranges::copy(words, known_words.begin());
    changes.entities.ids.push_back(id);
    changes.entities.words.insert(changes.entities.words.end(), words.begin(), words.end());
    changes.placements.push_back(placement);
  }
}

void ChangeTracker::collect_patches(const PatchStore& patches, WorldChanges& changes) {
  std::vector<PatchKey>& keys = changes.patch_keys;
  if (edits_seen_ &&
      patches.edits_since(*edits_seen_, [&](PatchKey key) { keys.push_back(key); })) {
    std::ranges::sort(keys);
    keys.erase(std::ranges::unique(keys).begin(), keys.end());
  } else {
    keys = patches.sorted_keys();
  }
  edits_seen_ = patches.edit_count();

  for (const PatchKey key : keys) {
    const detail::Words words = patches.find(key);
    changes.patch_words.insert(changes.patch_words.end(), words.begin(), words.end());
  }
}

void ChangeTracker::collect_details(const DetailStore& details, WorldChanges& changes) {
  details_.resize(details.id_limit());
  for (std::size_t index = 0; index < details_.size(); ++index) {
    const auto id = static_cast<EntityId>(index);
    const SharedPacket& latest = details.find({id, Audience::viewers}).payload;
    if (latest != details_[index]) changes.details.push_back({id, details_[index] = latest});
  }
}

void apply_changes(const WorldChanges& changes, ReplicatedState& state) {
  // Ids are never released here, so `reserve` gives them out in order.
  for (const EntityId id : changes.removed) state.entities.hide(id);
  for (std::size_t row = 0; row < changes.entities.size(); ++row) {
    const EntityId id = changes.entities.ids[row];
    while (state.entities.id_limit() <= static_cast<std::size_t>(id)) state.entities.reserve();
    const auto [place, warp] = changes.placements[row];
    state.entities.set(id, changes.entities.row(row), place, warp);
  }

  const std::size_t width = state.game.patch_words;
  for (std::size_t row = 0; row < changes.patch_keys.size(); ++row) {
    state.patches.store(changes.patch_keys[row],
                        std::span{changes.patch_words}.subspan(row * width, width));
  }
  for (const auto& [id, value] : changes.details) state.details.set(id, Audience::viewers, value);
}

}  // namespace tickwire
