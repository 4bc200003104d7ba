// A correct game, in which a test switches on one mistake of the kind that a game's author makes.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <string>
#include <vector>

#include "flawed.capnp.h"
#include "tickwire/server.hpp"

namespace flawed {

enum class Flaw {
  none,
  move_counts_its_calls,
  move_differs_rarely,
  move_reads_the_wind,
  move_edits_vary,
  member_not_in_schema,
  player_rounded,
  player_write_forgets,
  player_read_clamps,
  player_read_refuses,
  input_read_forgets,
  entity_write_forgets,
  entity_overflows,
  tally_read_narrows,
  map_write_forgets,
  note_read_truncates,
  note_read_mistakes_kind,
  rules_set_a_player,
};

inline Flaw flaw = Flaw::none;
/// Global state, which a correct `move` must not read.
inline int calls = 0;
inline int wind = 0;

struct Push {
  std::int8_t force = 0;
  bool brake = false;
  bool horn = false;
  std::uint8_t pitch = 0;

  using Schema = schema::Push;
  static Push read(Schema::Reader from) {
    return {from.getForce(), flaw != Flaw::input_read_forgets && from.getBrake(), from.getHorn(),
            from.getPitch()};
  }
  void write(Schema::Builder to) const {
    to.setForce(force);
    to.setBrake(brake);
    to.setHorn(horn);
    if (horn) to.setPitch(pitch);
  }
};

struct Cart {
  double x = 0;
  std::int16_t speed = 0;
  int charge = 0;

  using Schema = schema::Cart;
  static Cart read(Schema::Reader from) {
    Cart cart{from.getX(), from.getSpeed()};
    if (flaw == Flaw::player_read_clamps) cart.speed = std::min<std::int16_t>(cart.speed, 10);
    if (flaw == Flaw::player_read_refuses && cart.speed > 10)
      throw tickwire::BadMessage{"too fast"};
    return cart;
  }
  void write(Schema::Builder to) const {
    to.setX(flaw == Flaw::player_rounded ? std::round(x) : x);
    if (flaw != Flaw::player_write_forgets) to.setSpeed(speed);
  }
};

struct Blip {
  std::int32_t x = 0;
  schema::Blip::Colour colour{};

  using Schema = schema::Blip;
  static Blip read(Schema::Reader from) { return {from.getX(), from.getColour()}; }
  void write(Schema::Builder to) const {
    to.setX(flaw == Flaw::entity_overflows ? static_cast<std::int8_t>(x) : x);
    if (flaw != Flaw::entity_write_forgets) to.setColour(colour);
  }
};

struct Tally {
  std::uint32_t count = 0;

  using Schema = schema::Tally;
  static Tally read(Schema::Reader from) {
    return {flaw == Flaw::tally_read_narrows ? from.getCount() % 256 : from.getCount()};
  }
  void write(Schema::Builder to) const { to.setCount(count); }
};

struct Track {
  struct Slope {
    std::int32_t from = 0;
    std::int16_t pull = 0;
  };
  std::vector<Slope> slopes;

  using Schema = schema::Track;
  static Track read(Schema::Reader from) {
    Track track;
    for (const auto slope : from.getSlopes()) {
      track.slopes.push_back({slope.getFrom(), slope.getPull()});
    }
    return track;
  }
  void write(Schema::Builder to) const {
    auto list = to.initSlopes(slopes.size());
    for (unsigned i = 0; i < list.size(); ++i) {
      list[i].setFrom(slopes[i].from);
      if (flaw != Flaw::map_write_forgets) list[i].setPull(slopes[i].pull);
    }
  }
};

/// Serialized as the number if the text is empty.
struct Note {
  std::string text;
  std::int32_t number = 0;

  using Schema = schema::Note;
  static Note read(Schema::Reader from) {
    if (from.isNumber()) {
      if (flaw == Flaw::note_read_mistakes_kind) return {std::to_string(from.getNumber())};
      return {"", from.getNumber()};
    }
    const std::string text = from.getText();
    return {flaw == Flaw::note_read_truncates ? text.substr(0, 4) : text};
  }
  void write(Schema::Builder to) const {
    if (text.empty()) return to.setNumber(number);
    to.setText(text);
  }
};

struct Carts : tickwire::GameDefaults {
  using Input = Push;
  using Player = Cart;
  using Entity = Blip;
  using Patch = Tally;
  using Status = Tally;
  using Hello = Note;
  using Map = Track;
  using Request = Note;
  using Message = Note;
  using Detail = Note;

  static constexpr const char* name = "carts";
  static constexpr int tick_rate = 20;
  static constexpr int snapshot_rate = 10;
  static constexpr std::int32_t view_range = 1000;
  static constexpr std::int32_t patch_size = 1000;
  static constexpr std::int32_t patch_reach = 1000;

  static void move(Cart& cart, const Push& push, tickwire::Level<Carts>& level) {
    ++calls;
    cart.speed = push.brake ? 0 : std::min(cart.speed + push.force, 20);
    cart.x += cart.speed * 0.3;
    for (const auto& [from, pull] : level.map().slopes) cart.x += cart.x > from ? pull : 0;

    if (flaw == Flaw::move_counts_its_calls) cart.x += calls % 2;
    if (flaw == Flaw::move_differs_rarely && calls % 101 == 0) cart.x += 1;
    if (flaw == Flaw::move_reads_the_wind) cart.x += wind;
    if (flaw == Flaw::member_not_in_schema && ++cart.charge == 10) cart.speed = 0;

    const std::uint32_t wear = flaw == Flaw::move_edits_vary ? 1 + calls % 2 : 10;
    level.set_patch({}, {level.patch({}).value_or(Tally{}).count + wear});
  }

  static Blip body(const Cart& cart) { return {static_cast<std::int32_t>(cart.x)}; }
  static Blip blend(const Blip& /*from*/, const Blip& to, tickwire::Fraction /*progress*/) {
    return to;
  }
  static tickwire::Place place(const Blip& blip) { return {.x = blip.x}; }
};

class CartRules final : public tickwire::Rules<Carts> {
 public:
  using World = tickwire::World<Carts>;

  /// The wind rises in this tick's `step`.
  static constexpr tickwire::Tick gust = 50;

  Track map() override { return {{{100, 1}}}; }
  void start(World& world) override { world.level().set_patch({}, {}); }
  Cart join(World& /*world*/, tickwire::Seat /*seat*/, const Note& /*hello*/) override {
    return {};
  }

  void act(World& world, tickwire::Seat /*seat*/, const Push& /*push*/,
           const Cart& /*before*/) override {
    commands.push_back(world.tick());
  }

  void step(World& world) override {
    if (world.tick() != gust) return;
    wind = 1;
    world.broadcast({"a gust of wind"});
    world.set_detail(tickwire::whole_world, {"windy"});
    if (flaw == Flaw::rules_set_a_player) world.set(world.seats().front().id, {});
  }

  Tally status(World& world, tickwire::ClientId /*client*/) override {
    return {static_cast<std::uint32_t>(10 * world.tick())};
  }

  /// The tick on which each command was applied.
  std::vector<tickwire::Tick> commands;
};

}  // namespace flawed
