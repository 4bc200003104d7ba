// Each player's server-side profile: name, key, colour, score and activity.
#pragma once

#include <array>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "world/rules/players/colour_picker.hpp"
#include "world/rules/rules.hpp"

namespace cubes {

using tickwire::ClientId;
using tickwire::Seat;
using tickwire::Tick;

constexpr Tick seconds(int count) {
  return Tick{count} * Cubes::tick_rate;
}

/// Rounds up.
constexpr int whole_seconds(Tick ticks) {
  return static_cast<int>((ticks + seconds(1) - 1) / seconds(1));
}

/// The name of players who give none. Nobody can own it.
inline constexpr std::string_view default_name = "Player";

/// The cleaned name from the hello, or `default_name` if that is empty.
std::string requested_name(const Hello& hello);

/// A player's part in the current match. It is never saved.
struct MatchScore {
  Team team = Team::none;
  /// Whether the player has ever changed team by choice.
  bool chose_team = false;
  bool ready = false;
  int points = 0;
  int kills = 0;
  int deaths = 0;
  /// Kills since the last death.
  int streak = 0;
  EntityId killed_by{};

  void clear_counts() { points = kills = deaths = streak = 0; }
};

struct Profile {
  Seat seat;
  std::string name;
  /// Empty for a guest, who has no key.
  std::optional<PlayerKey> key;
  std::uint8_t colour = 0;
  /// The client's. Send it nothing from a higher level.
  int feature_level = 0;
  /// From coop and sandbox. A server that saves keeps its counts.
  Score score;
  MatchScore match;
  /// When the player last pressed a key or sent a chat line.
  Tick last_active_at = 0;
  /// Spawn protection: until this tick enemies ignore the player, and in a match they are shielded.
  Tick safe_until = 0;
  /// The player who last hurt this one, since they spawned. It is a seat because ids are reused.
  std::optional<Seat> last_attacker;

  [[nodiscard]] bool idle(Tick now) const { return now - last_active_at > seconds(30); }
  /// The score that players see in this mode.
  [[nodiscard]] Score shown_score(Mode mode) const;
};

/// Copies the team, its colour and the readiness to the Player, from which clients get them.
void show_match(const Profile& profile, Player& player);

/// The profiles of all current players, including those who are away.
class Profiles {
 public:
  /// Returns true for a name that must not be assigned even though no current player has it.
  using IsReserved = std::function<bool(std::string_view)>;

  /// Returns `name`, which must be clean. Appends a number if the name is reserved, or if it or a
  /// confusable name is in use.
  [[nodiscard]] std::string unique_name(const std::string& name, const IsReserved& is_reserved);

  /// Also assigns a colour. The name must be unused.
  Profile& add(Seat seat, const std::string& name, const std::optional<PlayerKey>& key,
               const Hello& hello);
  void rename(Profile& profile, const std::string& name);
  /// Gives a player who has been renamed the colour that goes with the new name.
  void assign_colour(Profile& profile, std::optional<std::uint8_t> requested) {
    profile.colour = colours_.assign(profile.seat.id, profile.name, requested);
  }
  void remove(EntityId id);

  [[nodiscard]] Profile& at(EntityId id) { return by_id_.at(id); }
  /// These three return null if there is no such player.
  [[nodiscard]] Profile* find(EntityId id);
  [[nodiscard]] Profile* find_by_name(std::string_view name);
  [[nodiscard]] Profile* find_by_seat(ClientId client, int seat);
  /// The shot results of each of a client's seats. Stored outside the profiles for fast lookup,
  /// because every snapshot reads them.
  [[nodiscard]] std::array<ShotResults, tickwire::max_seats>& shot_results(ClientId client);

  [[nodiscard]] const std::map<EntityId, Profile>& all() const { return by_id_; }
  /// The clients that have a player.
  [[nodiscard]] std::vector<ClientId> clients() const;

 private:
  struct ClientSeats {
    ClientId client{};
    std::array<Profile*, tickwire::max_seats> seats{};
    std::array<ShotResults, tickwire::max_seats> shot_results{};
  };

  /// The position of the client's entry in `clients_`, or where it would be inserted.
  std::vector<ClientSeats>::iterator client_position(ClientId client);
  [[nodiscard]] bool is_taken(std::string_view name) const;

  std::map<EntityId, Profile> by_id_;
  std::unordered_map<std::string, EntityId> by_name_key_;
  std::unordered_multiset<std::string> confusable_keys_;
  /// Sorted by client id, which is the order in which snapshots are written.
  std::vector<ClientSeats> clients_;
  ColourPicker colours_;
  std::uint64_t high_suffixes_tried_ = 0;
};

}  // namespace cubes
