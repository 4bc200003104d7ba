#include "world/rules/players/saved_players.hpp"

#include <algorithm>
#include <utility>

#include "world/shared/text.hpp"

namespace cubes {
namespace {

// No name has a line end, so this is no other name's key.
std::string exact_key(std::string_view name) {
  return "\n" + std::string{name};
}

}  // namespace

Ledger::Ledger(Stage& stage, Chat& chat, std::vector<SavedPlayer> players)
    : stage_{stage}, chat_{chat} {
  for (SavedPlayer& player : players) {
    std::string key = key_of(player.name);
    if (entries_.contains(key)) key = exact_key(player.name);
    entries_.emplace(std::move(key), Entry{std::move(player), stage.fresh_starts});
  }
  for (const auto& [key, entry] : entries_)
    by_look_key_.emplace(look_key(entry.player.name), &entry);
}

const Ledger::Entry* Ledger::find(std::string_view name) const {
  const auto found = entries_.find(key_of(name));
  return found == entries_.end() ? nullptr : &found->second;
}

bool Ledger::resembles_anothers(std::string_view name, const std::optional<Key>& key) const {
  const auto [first, last] = by_look_key_.equal_range(look_key(name));
  return std::any_of(first, last, [&](const auto& like) { return like.second->player.key != key; });
}

const Ledger::Entry* Ledger::follow(const Person& person, const tickwire::Address& from) {
  const std::string key = key_of(person.name);
  auto found = entries_.find(key);
  if (found == entries_.end()) {
    if (full()) return nullptr;
    int& claims = claims_[tickwire::address_prefix(from.ip)];
    if (claims == max_names_from_an_address) return nullptr;
    ++claims;
    found = entries_.emplace(key, Entry{{.name = person.name, .key = person.key.value()}}).first;
    by_look_key_.emplace(look_key(person.name), &found->second);
  }
  return here_[person.seat.id] = &found->second;
}

void Ledger::release(const Person& person) {
  const auto followed = here_.extract(person.seat.id);
  if (followed && note(person, *followed.mapped())) unsaved_.insert(key_of(person.name));
}

void Ledger::forget(std::string_view name) {
  const auto entry = entries_.extract(key_of(name));
  auto like = by_look_key_.lower_bound(look_key(entry.mapped().player.name));
  while (like->second != &entry.mapped()) ++like;
  by_look_key_.erase(like);

  unsaved_.erase(entry.key());
  forgotten_.push_back(entry.mapped().player.name);
}

void Ledger::take_changes(Changes& changes) {
  changes.ground = take_ground();
  changes.forgotten = std::exchange(forgotten_, {});

  // One who has left and come back may be listed twice. The later note is the newer.
  changes.players.reserve(unsaved_.size() + here_.size());
  for (const std::string& key : std::exchange(unsaved_, {})) {
    changes.players.push_back(entries_.at(key).player);
  }
  for (const auto& [id, entry] : here_) {
    if (note(stage_.people.at(id), *entry)) changes.players.push_back(entry->player);
  }
}

std::vector<SavedPlayer> Ledger::players() const {
  std::vector<SavedPlayer> all;
  all.reserve(entries_.size());
  for (const auto& [key, entry] : entries_) all.push_back(entry.player);
  return all;
}

// Names that were saved under another version of Unicode may now be cleaned differently, or be the
// same. The second of two such is known by its exact spelling.
std::string Ledger::key_of(std::string_view name) const {
  const std::string exact = exact_key(name);
  return entries_.contains(exact) ? exact : name_key(clean_name(name));
}

bool Ledger::note(const Person& person, Entry& entry) {
  const Player& player = stage_.world.player(person.seat.id);
  SavedPlayer now{.name = entry.player.name,
                  .key = entry.player.key,
                  .land = player.land,
                  .x = player.at.x,
                  .z = player.at.z,
                  .points = person.score.points,
                  .kills = person.score.kills,
                  .deaths = person.score.deaths,
                  .party = std::string{chat_.party_name(person)}};

  const bool changed = !entry.placed_in || now != entry.player;
  entry = {std::move(now), stage_.fresh_starts};
  return changed;
}

SavedPatches Ledger::take_ground() {
  SavedPatches ground;
  const auto copy = [&](tickwire::PatchKey key) {
    ground.emplace_back(key, stage_.level.patch(key).value());
  };

  const std::set<tickwire::PatchKey> changed = std::exchange(stage_.worked_patches, {});
  if (!std::exchange(all_ground_changed_, false)) {
    for (const tickwire::PatchKey key : changed) copy(key);
    return ground;
  }

  for (const Land land : {Land::meadows, Land::ashlands}) {
    for (int x = 0; x < stage_.map().size; x += Patch::side) {
      for (int z = 0; z < stage_.map().size; z += Patch::side) copy(patch_key(land, {x, z}));
    }
  }
  return ground;
}

}  // namespace cubes
