#include "net/replay/world_state.hpp"

#include <fmt/format.h>

#include "net/replay/limits.hpp"
#include "tickwire/detail/client_core.hpp"

namespace tickwire {

void WorldState::apply(const WorldChanges& changes) {
  for (const auto& [id, value] : changes.details) {
    details.erase(id);
    if (!value) continue;
    if (details.size() == detail::max_client_details) {
      throw BadMessage{fmt::format("more than {} details", detail::max_client_details)};
    }
    details.emplace(id, value);
  }

  const detail::Words patch_words = changes.patch_words;
  for (std::size_t i = 0; i < changes.patch_keys.size(); ++i) {
    const PatchKey key = changes.patch_keys[i];
    if (patches.size() == max_replay_patches && patches.find(key).empty()) {
      throw BadMessage{fmt::format("more than {} patches", max_replay_patches)};
    }
    patches.store(key, patch_words.subspan(i * widths_.patch, widths_.patch));
  }

  for (const EntityId id : changes.removed) entities.erase(id);
  for (std::size_t row = 0; row < changes.entities.size(); ++row) {
    entities.set(changes.entities.ids[row], changes.entities.row(row));
  }

  tick = changes.tick;
  if (changes.map) map = changes.map;
  if (changes.players) players = *changes.players;
  status = changes.status;
}

WorldChanges WorldState::whole() const {
  WorldChanges all;
  all.tick = tick;
  all.map = map;
  all.players = players;
  all.status = status;

  all.entities.width = widths_.entity;
  entities.for_each([&](EntityId id, detail::Words record) {
    all.entities.ids.push_back(id);
    all.entities.words.insert(all.entities.words.end(), record.begin(), record.end());
  });

  all.patch_keys = patches.sorted_keys();
  for (const PatchKey key : all.patch_keys) {
    const detail::Words record = patches.find(key);
    all.patch_words.insert(all.patch_words.end(), record.begin(), record.end());
  }

  for (const auto& [id, value] : details) all.details.push_back({id, value});
  return all;
}

}  // namespace tickwire
