// What the server knows of each player beyond their cube.
#pragma once

#include <array>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "world/rules/rules.hpp"

namespace cubes {

using tickwire::ClientId;
using tickwire::Seat;
using tickwire::Tick;

constexpr Tick seconds(int count) {
  return Tick{count} * Cubes::tick_rate;
}

/// For those who give no name. Nobody can own it.
inline constexpr std::string_view default_name = "Player";

/// Clean, and never empty.
std::string requested_name(const Hello& hello);

struct Person {
  Seat seat;
  std::string name;
  /// Empty for a guest.
  std::optional<Key> key;
  std::uint8_t colour = 0;
  Score score;
  /// When they last pressed a key or spoke.
  Tick last_active_at = 0;
  /// Enemies leave a player alone for a moment after an arrival.
  Tick safe_until = 0;

  [[nodiscard]] bool idle(Tick now) const { return now - last_active_at > seconds(30); }
};

/// Includes those who are away.
class Profiles {
 public:
  /// Whether a name that nobody here has is still not to be given out.
  using IsReserved = std::function<bool(std::string_view)>;

  /// `name`, which is clean, with a number after it if it or its likeness is taken or reserved.
  [[nodiscard]] std::string unique_name(const std::string& name, const IsReserved& is_reserved);

  /// Gives them a colour. The name must be free.
  Person& add(Seat seat, const std::string& name, const std::optional<Key>& key);
  void rename(Person& profile, const std::string& name);
  void remove(EntityId id);

  [[nodiscard]] Person& at(EntityId id) { return by_id_.at(id); }
  /// Null if there is no such player.
  [[nodiscard]] Person* find(EntityId id);
  [[nodiscard]] Person* named(std::string_view name);
  [[nodiscard]] Person* find_by_seat(ClientId client, int seat);
  /// On the shots of each of a client's seats. Apart from the rest, since every snapshot asks.
  [[nodiscard]] std::array<Verdicts, tickwire::max_seats>& shot_results(ClientId client);

  [[nodiscard]] const std::map<EntityId, Person>& all() const { return by_id_; }

 private:
  struct ClientSeats {
    ClientId client{};
    std::array<Person*, tickwire::max_seats> seats{};
    std::array<Verdicts, tickwire::max_seats> shot_results{};
  };

  /// Where the client's is, or would be.
  std::vector<ClientSeats>::iterator client_position(ClientId client);
  [[nodiscard]] bool is_taken(std::string_view name) const;

  std::map<EntityId, Person> by_id_;
  std::unordered_map<std::string, EntityId> by_name_key_;
  std::unordered_multiset<std::string> confusable_keys_;
  /// By rising client, which is the order of the snapshots.
  std::vector<ClientSeats> clients_;
  std::uint8_t next_colour_ = 150;
  std::uint64_t high_suffixes_tried_ = 0;
};

}  // namespace cubes
