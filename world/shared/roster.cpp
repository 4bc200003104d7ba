#include "world/shared/roster.hpp"

#include <algorithm>
#include <utility>

namespace cubes {

void Roster::apply(const Message& message) {
  is_admin_ = message.admin.value_or(is_admin_);
  for (const EntityId id : message.gone) entries_.erase(id);

  for (const Member& member : message.members) {
    entries_[member.id] = {member.name, member.colour, {.id = member.id}};
  }

  for (const Score& score : message.scores) {
    if (const auto entry = entries_.find(score.id); entry != entries_.end()) {
      entry->second.score = score;
    }
  }
}

bool Roster::replace(const Message& all) {
  const std::map<EntityId, Entry> before = std::exchange(entries_, {});
  apply(all);
  return entries_ != before;
}

const Roster::Entry* Roster::find(EntityId id) const {
  const auto entry = entries_.find(id);
  return entry == entries_.end() ? nullptr : &entry->second;
}

std::vector<Roster::Entry> Roster::ranking() const {
  std::vector<Entry> ranked;
  ranked.reserve(entries_.size());
  for (const auto& [id, entry] : entries_) ranked.push_back(entry);

  std::ranges::stable_sort(ranked, std::greater{}, [](const Entry& entry) {
    return std::pair{entry.score.points, -entry.score.deaths};
  });
  return ranked;
}

}  // namespace cubes
