#include "world/rules/players/saved_players.hpp"

#include <algorithm>
#include <utility>

#include "world/shared/landmarks.hpp"
#include "world/shared/text.hpp"

namespace cubes {
namespace {

// Names cannot contain a newline, so this never equals another name's key.
std::string exact_key(std::string_view name) {
  return "\n" + std::string{name};
}

}  // namespace

SavedPlayer current_state(GameContext& context, const Chat& chat, const Profile& profile) {
  // A match is played in the Ashlands or on the pitch, where the next game of coop must not start.
  const Player player = has_matches(context.mode)
                            ? Player{.at = centre_of(camp_tile(context.map()))}
                            : context.world.player(profile.seat.id);
  return {.name = profile.name,
          .key = profile.key.value(),
          .land = player.land,
          .x = player.at.x,
          .z = player.at.z,
          .points = profile.score.points,
          .kills = profile.score.kills,
          .deaths = profile.score.deaths,
          .party = std::string{chat.party_name(profile)},
          .channels = chat.channel_names(profile)};
}

SavedPlayers::SavedPlayers(GameContext& context, Chat& chat, std::vector<SavedPlayer> players)
    : context_{context}, chat_{chat} {
  for (SavedPlayer& player : players) {
    std::string key = key_of(player.name);
    if (entries_.contains(key)) key = exact_key(player.name);
    entries_.emplace(std::move(key), Entry{std::move(player), context.reset_count});
  }
  for (const auto& [key, entry] : entries_)
    by_confusable_key_.emplace(confusable_key(entry.player.name), &entry);
}

const SavedPlayers::Entry* SavedPlayers::find(std::string_view name) const {
  const auto found = entries_.find(key_of(name));
  return found == entries_.end() ? nullptr : &found->second;
}

bool SavedPlayers::resembles_owned_name(std::string_view name,
                                        const std::optional<PlayerKey>& key) const {
  const auto [first, last] = by_confusable_key_.equal_range(confusable_key(name));
  return std::any_of(first, last,
                     [&](const auto& similar) { return similar.second->player.key != key; });
}

const SavedPlayers::Entry* SavedPlayers::track(const Profile& profile,
                                               const tickwire::Address& from) {
  const std::string key = key_of(profile.name);
  auto found = entries_.find(key);
  if (found == entries_.end()) {
    if (full()) return nullptr;
    int& new_names = new_names_by_prefix_[tickwire::address_prefix(from.ip)];
    if (new_names == max_names_per_address) return nullptr;
    ++new_names;
    found = entries_.emplace(key, Entry{{.name = profile.name, .key = profile.key.value()}}).first;
    by_confusable_key_.emplace(confusable_key(profile.name), &found->second);
  }
  return tracked_[profile.seat.id] = &found->second;
}

void SavedPlayers::untrack(const Profile& profile) {
  const auto tracked = tracked_.extract(profile.seat.id);
  if (tracked && update_entry(profile, *tracked.mapped())) dirty_keys_.insert(key_of(profile.name));
}

void SavedPlayers::forget(std::string_view name) {
  const auto entry = entries_.extract(key_of(name));
  auto similar = by_confusable_key_.lower_bound(confusable_key(entry.mapped().player.name));
  while (similar->second != &entry.mapped()) ++similar;
  by_confusable_key_.erase(similar);

  dirty_keys_.erase(entry.key());
  forgotten_.push_back(entry.mapped().player.name);
}

void SavedPlayers::reset_scores(std::optional<std::string_view> name) {
  const auto reset = [this](const std::string& key, SavedPlayer& player) {
    if (player.points == 0 && player.kills == 0 && player.deaths == 0) return;
    player.points = player.kills = player.deaths = 0;
    dirty_keys_.insert(key);
  };

  if (name) return reset(key_of(*name), entries_.at(key_of(*name)).player);
  for (auto& [key, entry] : entries_) reset(key, entry.player);
}

void SavedPlayers::mark_all_ground_dirty() {
  for (const auto key : all_patch_keys(context_.map())) context_.dirty_patches.insert(key);
}

void SavedPlayers::take_changes(SaveChanges& changes) {
  for (const tickwire::PatchKey key : std::exchange(context_.dirty_patches, {})) {
    changes.ground.emplace_back(key, context_.level.patch(key).value());
  }
  changes.forgotten = std::exchange(forgotten_, {});

  // A player who left and rejoined may be listed twice. The later entry is the newer one.
  changes.players.reserve(dirty_keys_.size() + tracked_.size());
  for (const std::string& key : std::exchange(dirty_keys_, {})) {
    changes.players.push_back(entries_.at(key).player);
  }
  for (const auto& [id, entry] : tracked_) {
    if (update_entry(context_.profiles.at(id), *entry)) changes.players.push_back(entry->player);
  }
}

std::vector<SavedPlayer> SavedPlayers::players() const {
  std::vector<SavedPlayer> all;
  all.reserve(entries_.size());
  for (const auto& [key, entry] : entries_) all.push_back(entry.player);
  return all;
}

// Names saved under another version of Unicode may be cleaned differently under this one, and two
// may have the same key. The second of such a pair is keyed by its exact spelling.
std::string SavedPlayers::key_of(std::string_view name) const {
  const std::string exact = exact_key(name);
  return entries_.contains(exact) ? exact : name_key(clean_name(name));
}

bool SavedPlayers::update_entry(const Profile& profile, Entry& entry) {
  SavedPlayer current = current_state(context_, chat_, profile);
  current.name = entry.player.name;

  const bool changed = !entry.position_reset_count || current != entry.player;
  entry = {std::move(current), context_.reset_count};
  return changed;
}

}  // namespace cubes
