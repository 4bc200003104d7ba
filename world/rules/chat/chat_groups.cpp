#include "world/rules/chat/chat_groups.hpp"

#include "world/shared/text.hpp"

namespace cubes {

const ChatGroups::Group& ChatGroups::join(EntityId id, const std::string& name) {
  Group& group = groups_.try_emplace(name_key(name), Group{name, {}}).first->second;
  by_size_.erase(&group);
  if (group.members.insert(id).second) memberships_[id].push_back(&group);
  by_size_.insert(&group);
  return group;
}

void ChatGroups::leave(EntityId id, const Group& group) {
  std::erase(memberships_.at(id), &group);
  if (memberships_.at(id).empty()) memberships_.erase(id);

  const auto entry = groups_.find(name_key(group.name));
  by_size_.erase(&group);
  entry->second.members.erase(id);
  if (group.members.empty()) {
    groups_.erase(entry);
  } else {
    by_size_.insert(&group);
  }
}

void ChatGroups::leave_all(EntityId id) {
  for (const Group* group : groups_of(id)) leave(id, *group);
}

std::vector<const ChatGroups::Group*> ChatGroups::groups_of(EntityId id) const {
  const auto found = memberships_.find(id);
  return found == memberships_.end() ? std::vector<const Group*>{} : found->second;
}

const ChatGroups::Group* ChatGroups::find(EntityId id, std::string_view name) const {
  const auto found = groups_.find(name_key(name));
  return found != groups_.end() && found->second.members.contains(id) ? &found->second : nullptr;
}

std::vector<const ChatGroups::Group*> ChatGroups::largest_without(EntityId id,
                                                                  std::size_t count) const {
  std::vector<const Group*> largest;
  for (const Group* group : by_size_) {
    if (largest.size() == count) break;
    if (!group->members.contains(id)) largest.push_back(group);
  }
  return largest;
}

bool ChatGroups::LargerFirst::operator()(const Group* one, const Group* other) const {
  if (one->members.size() == other->members.size()) return one->name < other->name;
  return one->members.size() > other->members.size();
}

}  // namespace cubes
