// What a host can see of a running game, and do to it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "world/rules/rules.hpp"

namespace cubes {

struct PlayerInfo {
  EntityId id{};
  tickwire::ClientId client{};
  std::string name;
  Land land = Land::meadows;
  Point at;
  /// Also tells whether they are away.
  Score score;
  /// Empty for a guest.
  std::optional<Key> key;
  /// Whether their name, place and score will be kept.
  bool saved = false;
};

/// Totals since the start. `said` counts lines on every channel, and no other command.
struct ChatCounts {
  std::uint64_t said = 0;
  std::uint64_t refused = 0;
};

/// A handle on rules whose Server has started. Use it on the server's thread, between updates.
/// Names match whatever their letter case. What cannot be done throws tickwire::UsageError, whose
/// text tells the host why, and changes nothing.
class Admin {
 public:
  explicit Admin(CubeRules& rules) : rules_{&rules} {}

  /// By id, with those who are away.
  [[nodiscard]] std::vector<PlayerInfo> players() const;
  [[nodiscard]] ChatCounts chat_counts() const;
  [[nodiscard]] const std::vector<Ban>& bans() const;

  /// A notice to every player. Returns the line as they see it.
  std::string say(std::string_view text);

  /// A partner at the same keyboard goes too. Returns the player's exact name.
  std::string kick(std::string_view name, std::string_view reason = {});

  /// For `ban`: the key and address of a player who is here, or the key of one who is saved.
  [[nodiscard]] Ban identify(std::string_view name) const;
  /// Needs a key or an address. Kicks all whom it matches, and returns their names.
  std::vector<std::string> ban(Ban ban);
  /// Lifts every ban that has the name, the key or the address of `pattern`, and returns them.
  std::vector<Ban> unban(const Ban& pattern);
  /// Lifts one of `bans`, counted from 1, and no other.
  Ban unban_number(std::size_t number);

  /// Frees a saved name, and drops its place, score and party. Not while its owner is here.
  /// Returns the exact name.
  std::string forget(std::string_view name);

  /// Starts the game again with everyone at the camp, and with their scores and parties. Another
  /// seed makes new lands; otherwise the ground stays as it was dug. Empty keeps what is.
  void restart(std::optional<Mode> mode, std::optional<std::uint64_t> seed);

 private:
  CubeRules* rules_;
};

}  // namespace cubes
