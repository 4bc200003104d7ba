// The smallest game that has every kind of record and message, for the library's tests.
#pragma once

#include <string>
#include <vector>

#include "dots.capnp.h"
#include "tickwire/server.hpp"

namespace dots {

struct Keys {
  /// From -1 to 1. Anything else is a bad message.
  std::int8_t dx = 0;
  std::int8_t dy = 0;
  /// Adds one to the patch that the player stands on.
  bool paint = false;
  /// Makes the rules record the rewound entities for this command.
  bool look = false;

  using Schema = schema::Keys;
  static Keys read(Schema::Reader from);
  void write(Schema::Builder to) const;
};

struct Dot {
  std::int16_t x = 0;
  std::int16_t y = 0;
  std::uint8_t space = 0;
  std::uint8_t warp = 0;
  /// Lets a test control how well the record compresses.
  std::uint64_t noise = 0;

  using Schema = schema::Dot;
  static Dot read(Schema::Reader from);
  void write(Schema::Builder to) const;
};

struct Walker {
  std::int16_t x = 0;
  std::int16_t y = 0;
  std::uint8_t space = 0;
  std::uint8_t warp = 0;
  /// A hash of all steps in order, so a lost, repeated or reordered step changes it permanently.
  std::uint64_t trail = 0;

  using Schema = schema::Walker;
  static Walker read(Schema::Reader from);
  void write(Schema::Builder to) const;
};

struct Number {
  std::uint64_t value = 0;

  using Schema = schema::Number;
  static Number read(Schema::Reader from) { return {from.getValue()}; }
  void write(Schema::Builder to) const { to.setValue(value); }
};

struct Words {
  std::string text;

  using Schema = schema::Words;
  static Words read(Schema::Reader from) { return {from.getText()}; }
  void write(Schema::Builder to) const { to.setText(text); }
  friend bool operator==(const Words&, const Words&) = default;
};

struct Dots : tickwire::GameDefaults {
  static constexpr std::string_view name = "dots";
  static constexpr int tick_rate = 60;
  static constexpr int snapshot_rate = 30;
  static constexpr std::int32_t view_range = 1000;
  static constexpr std::int32_t patch_size = 250;
  static constexpr std::int32_t patch_reach = 100;

  using Input = Keys;
  using Player = Walker;
  using Entity = Dot;
  using Patch = Number;
  using Status = Number;
  using Hello = Words;
  using Map = Words;
  using Request = Words;
  using Message = Words;
  using Detail = Words;

  static void move(Walker& walker, const Keys& keys, tickwire::Level<Dots>& level);
  static Dot body(const Walker& walker) { return {walker.x, walker.y, walker.space, walker.warp}; }
  static Dot blend(const Dot& from, const Dot& to, tickwire::Fraction progress);
  static tickwire::Place place(const Dot& dot) { return {dot.space, dot.x, dot.y}; }
};

/// Everyone starts here, in the middle of `home_patch`. Each of two spaces has 16 by 16 patches.
inline constexpr std::int16_t home = 1125;
inline constexpr tickwire::PatchKey home_patch{0, 4, 4};
inline constexpr std::uint64_t initial_patch_value = 100;

/// Refuses the name "villain", broadcasts each request, and records the calls that it gets.
class DotRules final : public tickwire::Rules<Dots> {
 public:
  using World = tickwire::World<Dots>;
  using Seat = tickwire::Seat;

  Words map() override { return {"the plain"}; }
  void start(World& world) override;
  std::optional<std::string> admit(World& world, const tickwire::Applicant& who,
                                   const Words& hello) override;
  std::optional<std::string> admit_without_player(World& world, const tickwire::Applicant& who,
                                                  const Words& hello) override {
    if (takes_clients_without_player) return std::nullopt;
    return Rules::admit_without_player(world, who, hello);
  }
  std::optional<std::string> admit_spectator(World& world, const tickwire::Applicant& who,
                                             const Words& hello) override {
    return admit(world, who, hello);
  }
  void join_spectator(World& /*world*/, tickwire::ClientId client,
                      const Words& /*hello*/) override {
    spectators.push_back(client);
  }
  void leave_spectator(World& /*world*/, tickwire::ClientId client,
                       tickwire::Departure /*why*/) override {
    std::erase(spectators, client);
  }
  Walker join(World& world, Seat seat, const Words& hello) override;
  void leave(World& /*world*/, Seat /*seat*/, tickwire::Departure why) override {
    departures.push_back(why);
  }
  void away(World& /*world*/, Seat /*seat*/) override { ++away_calls; }
  void back(World& /*world*/, Seat /*seat*/) override { ++back_calls; }
  void act(World& world, Seat seat, const Keys& keys, const Walker& before) override;
  void step(World& world) override { each_tick(world); }
  void hear(World& world, tickwire::ClientId /*client*/, const Words& words) override {
    world.broadcast(words);
  }
  Number status(World& /*world*/, tickwire::ClientId /*client*/) override { return score; }
  Number spectator_status(World& /*world*/) override { return {score.value + 1000}; }

  std::function<void(World&)> each_tick = [](World&) {};
  Number score;
  /// Refuses everyone.
  bool closed = false;
  bool takes_clients_without_player = false;

  std::vector<tickwire::Applicant> applicants;
  std::vector<std::string> joined;
  std::vector<tickwire::ClientId> spectators;
  std::vector<tickwire::Departure> departures;
  int away_calls = 0;
  int back_calls = 0;
  /// Calls of `act`, for commands and for moves with neutral input.
  int steps = 0;
  std::vector<std::vector<tickwire::Sighting<Dot>>> rewinds;
};

}  // namespace dots
