// The host's interface to a running game: list players, kick, ban, mute, name admins and restart.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "world/rules/chat/mutes.hpp"
#include "world/rules/rules.hpp"

namespace cubes {

struct PlayerInfo {
  EntityId id{};
  tickwire::ClientId client{};
  std::string name;
  Land land = Land::meadows;
  Point at;
  /// Includes whether the player is away.
  Score score;
  /// Empty for a guest, who has no key.
  std::optional<PlayerKey> key;
  /// Whether the player's name, position and score are saved.
  bool saved = false;
  bool admin = false;
  bool muted = false;
};

struct SpectatorInfo {
  tickwire::ClientId client{};
  /// Such as "[s3]". Commands accept it in place of the name, which need not be unique.
  std::string label;
  std::string name;
  tickwire::ConnectionStats connection;
};

struct AdminInfo : SavedAdmin {
  /// Whether the key is in the host's settings, so that no command can remove it.
  bool configured = false;
};

/// A console command that an admin has sent from a client.
struct RemoteCommand {
  tickwire::ClientId client{};
  /// For the log: the name if the client has a player, the key and the address.
  std::string sender;
  /// As received, so not yet checked.
  std::string text;
};

struct CommandResult {
  /// Any number of lines, with no final newline.
  std::string text;
  bool failed = false;
};

/// Totals since the server started. `said` counts lines on every channel, but not commands such as
/// /who.
struct ChatCounts {
  std::uint64_t said = 0;
  std::uint64_t refused = 0;
};

/// A handle to CubeRules whose Server has started. Use it on the server's thread, between updates.
/// Names are matched case-insensitively. A call that fails changes nothing, and throws
/// tickwire::UsageError with a message for the host.
class Admin {
 public:
  explicit Admin(CubeRules& rules) : settings_{rules.settings_}, systems_{rules.systems()} {}

  /// Sorted by id. Includes players who are away.
  [[nodiscard]] std::vector<PlayerInfo> players() const;
  [[nodiscard]] std::vector<SpectatorInfo> spectators() const;
  [[nodiscard]] ChatCounts chat_counts() const;
  [[nodiscard]] const std::vector<Ban>& bans() const;

  [[nodiscard]] std::vector<Mute> mutes() const;
  /// Those from the host's settings come first.
  [[nodiscard]] std::vector<AdminInfo> admins() const;

  /// Ends the bans and mutes that have expired. Call it regularly.
  void set_time(WallTime now);
  [[nodiscard]] WallTime time() const;

  /// Shows a banner to every player. Returns the line as players see it.
  std::string say(std::string_view text);
  /// Does nothing if the name is unchanged.
  void rename_server(const std::string& name);
  /// Sets the message of the day, whose lines must be clean. Players get it when they join, and
  /// when it changes.
  void set_motd(const std::vector<std::string>& lines);

  /// Kicks a player, with any partner on the same connection, or else a spectator. Returns the
  /// exact name.
  std::string kick(std::string_view name, std::string_view reason = {});

  /// Whether a player, a spectator or a saved player has this name.
  [[nodiscard]] bool knows(std::string_view name) const;
  /// Builds the argument for `ban`: the key and address of a player or a spectator, or a saved
  /// player's key.
  [[nodiscard]] Ban identify(std::string_view name) const;
  /// The ban needs a key or an address. Kicks every matching player and spectator, and returns
  /// their names. No ban applies to an admin.
  std::vector<std::string> ban(Ban ban);
  /// Lifts every ban that has the name, the key or the subnet of `pattern`, and returns them.
  std::vector<Ban> unban(const Ban& pattern);
  /// Lifts only the ban at this position in `bans`, counted from 1.
  Ban unban_number(std::size_t number);

  /// Mutes the player called `mute.name`, also if they join again. Returns the mute as stored.
  Mute mute(Mute mute);
  /// Takes the name that the player has now, or had when muted. Returns the latter.
  std::string unmute(std::string_view name);

  /// Zeroes the score of a current or saved player, and returns the exact name. In arena mode
  /// these two zero the scores of the match instead, and leave the saved scores alone.
  std::string reset_score(std::string_view name);
  void reset_all_scores();

  /// Replaces the admins that come from the host's settings.
  void configure_admins(const std::vector<PlayerKey>& keys);
  /// Makes the owner of this admin's key play as a guest, because the key will not last.
  void set_temporary_key(const PlayerKey& key);
  /// Takes a key as text, or the name of a player who has a key and an encrypted connection.
  SavedAdmin add_admin(std::string_view name_or_key);
  /// Takes a key as text, a current player's name, or the name under which the admin was added.
  SavedAdmin remove_admin(std::string_view name_or_key);
  void notify_admins(const std::string& text);
  /// The next command from an admin's client. Each needs one `reply`, which may come later.
  std::optional<RemoteCommand> take_command();
  void reply(tickwire::ClientId client, const CommandResult& result);

  /// Frees a saved name, and deletes its position, score and party. Fails while its owner is in the
  /// game. Returns the exact name.
  std::string forget(std::string_view name);

  /// Starts a new game with everyone at the camp. Players keep their scores and parties. A
  /// different seed generates new lands; otherwise terrain edits are kept. An empty argument keeps
  /// the current value. Clients that are too old for the mode are told to update, and kicked.
  void restart(std::optional<Mode> mode, std::optional<std::uint64_t> seed,
               const std::optional<MatchSettings>& match = std::nullopt);

 private:
  [[nodiscard]] PlayerKey key_of_player(std::string_view name) const;
  void send_admin_rights();

  GameSettings& settings_;
  Systems& systems_;
};

}  // namespace cubes
