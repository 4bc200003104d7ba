// Named groups of players, for parties and chat channels. A group exists while it has members.
#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "world/shared/messages.hpp"

namespace cubes {

/// Names are matched case-insensitively.
class ChatGroups {
 public:
  struct Group {
    /// As its first member spelt it.
    std::string name;
    std::set<EntityId> members;
  };

  /// The name must be clean. Does nothing if the player is already a member.
  const Group& join(EntityId id, const std::string& name);
  /// The player must be a member.
  void leave(EntityId id, const Group& group);
  void leave_all(EntityId id);

  /// In the order in which the player joined them.
  [[nodiscard]] std::vector<const Group*> groups_of(EntityId id) const;
  /// Null unless the player is a member.
  [[nodiscard]] const Group* find(EntityId id, std::string_view name) const;
  /// Up to `count` of the groups that the player is not in, largest first.
  [[nodiscard]] std::vector<const Group*> largest_without(EntityId id, std::size_t count) const;

 private:
  struct LargerFirst {
    bool operator()(const Group* one, const Group* other) const;
  };

  /// Keyed by the `name_key` of the name.
  std::map<std::string, Group> groups_;
  /// A group must be taken out of this while its members change.
  std::set<const Group*, LargerFirst> by_size_;
  std::map<EntityId, std::vector<const Group*>> memberships_;
};

}  // namespace cubes
