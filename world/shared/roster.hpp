// The client's list of players with their names and scores, built from the server's messages.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "world/shared/messages.hpp"

namespace cubes {

class Roster {
 public:
  struct Entry {
    std::string name;
    /// A hue, in 1/256 of the colour wheel.
    std::uint8_t colour = 0;
    Score score;

    friend bool operator==(const Entry&, const Entry&) = default;
  };

  /// Call this with every message, in order.
  void apply(const Message& message);
  /// Keeps only the members and scores in `all`. Returns whether that changed anything.
  bool replace(const Message& all);

  /// Null for a player whose name has not arrived yet. Valid until the next `apply`.
  [[nodiscard]] const Entry* find(EntityId id) const;
  [[nodiscard]] std::size_t size() const { return entries_.size(); }
  /// Whether the server accepts /admin commands from this client.
  [[nodiscard]] bool is_admin() const { return is_admin_; }

  /// Sorted by points, highest first, and then by fewest deaths.
  [[nodiscard]] std::vector<Entry> ranking() const;

 private:
  std::map<EntityId, Entry> entries_;
  bool is_admin_ = false;
};

}  // namespace cubes
