// The players whose chat each client has chosen not to receive.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "world/rules/chat/identity.hpp"
#include "world/rules/players/profiles.hpp"

namespace cubes {

class IgnoreLists {
 public:
  /// For one client.
  static constexpr std::size_t max_ignored = 64;

  /// Returns false if the client's list is full.
  bool add(ClientId client, const Profile& speaker);
  /// Takes the name under which the player was added, or else `current`, who has that name now and
  /// may be null. Returns false if neither is on the list.
  bool remove(ClientId client, std::string_view name, const Profile* current);
  void clear(ClientId client);

  [[nodiscard]] std::vector<std::string> names(ClientId client) const;
  /// Sorted. Never includes the speaker's own client.
  [[nodiscard]] std::vector<ClientId> clients_ignoring(const Profile& speaker) const;

 private:
  void remove_from_index(ClientId client, const Identity& who);

  /// Each player maps to the name that they had when they were added.
  std::map<ClientId, std::map<Identity, std::string>> lists_;
  std::map<Identity, std::set<ClientId>> ignored_by_;
};

}  // namespace cubes
