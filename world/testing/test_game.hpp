// A test fixture that runs the cube game in virtual time, with helpers to set up a situation.
#pragma once

#include <doctest/doctest.h>

#include <optional>
#include <string>
#include <vector>

#include "net/testing/match.hpp"
#include "world/rules/systems.hpp"
#include "world/shared/landmarks.hpp"
#include "world/shared/roster.hpp"

// Compiled once, in test_game.cpp.
extern template class tickwire::Match<cubes::Cubes>;
extern template class tickwire::testing::Match<cubes::Cubes>;

namespace cubes::testing {

using namespace std::chrono_literals;
using Guest = tickwire::testing::Guest<Cubes>;
using Lines = std::vector<std::string>;

struct RecordingListener final : GameListener {
  void joined(std::string_view name, const tickwire::ConnectionStats& from) override;
  void left(std::string_view name, tickwire::Departure why) override;
  void said(std::string_view name, std::string_view text) override;

  Lines lines;
};

struct TestGameOptions {
  Mode mode = Mode::sandbox;
  std::string link = "lan";
  std::uint64_t seed = 1;
  int size = 64;
  /// Makes both lands flat, at height `flat_height`.
  bool flat = true;
  tickwire::ServerOptions server;
  /// If set, the server saves, and starts from these contents.
  std::optional<SavedWorld> saved;
  MatchSettings match;
};

inline constexpr Height flat_height = 6;
/// A tile far from any protected area, in a land of 64 tiles.
inline constexpr Tile field{16, 40};
inline constexpr Angle east = 0;
inline constexpr Angle west = half_turn;

struct TestGame {
  explicit TestGame(const TestGameOptions& options = {});
  ~TestGame();

  Guest& join(const std::string& name = "Ada");
  /// Connects a client, and runs long enough for it to join or be refused. `owner` selects its key.
  /// If `machine` is null, the client gets a new machine.
  Guest& try_join(const std::string& name, std::optional<int> owner,
                  tickwire::Machine* machine = nullptr);
  /// Needs `max_spectators` in the server's options.
  Guest& spectate(const std::string& name = "Sam");
  void leave(Guest& guest);
  /// Joins, moves the player to `tile`, and waits until the client has the new position.
  Guest& join_at(Tile tile, const std::string& name = "Ada", Land land = Land::meadows);
  void teleport(EntityId id, Tile tile, Land land = Land::meadows);

  /// These three read the server's state.
  Player& player(const Guest& guest, int seat = 0);
  Height height(Tile tile, Land land = Land::meadows);
  std::vector<Sighting> entities_of(Kind kind);

  void set_height(Tile tile, Height height, Land land = Land::meadows);
  /// Sets the height of the rectangle from `first` to `last`, inclusive.
  void fill(Tile first, Tile last, Height height, Land land = Land::meadows);
  void spawn(Kind kind, Tile tile);

  /// Sends `input` as exactly one command.
  void tap(Guest& guest, const Input& input);
  /// Sends a chat line, and waits until the rate limit allows another.
  void say(Guest& guest, const std::string& text, int seat = 0);
  void run(tickwire::Duration length) { match.run(length); }

  RecordingListener log;
  CubeRules rules;
  tickwire::testing::Match<Cubes> match;
  Systems& systems = rules.systems();
  Admin admin{rules};
};

struct AdaOnField : TestGame {
  Guest& ada = join_at(field);
};

tickwire::SecretKey secret_of(int owner);
PlayerKey key_of(int owner);
Tile operator+(Tile tile, Tile offset);
Ground ground_of(const Guest& guest);
Roster roster_of(const Guest& guest);
/// The lines that the client has received on one channel, formatted as in the chat box.
Lines chat_lines(const Guest& guest, ChatChannel channel);

}  // namespace cubes::testing
