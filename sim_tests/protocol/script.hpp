// The scripted server and client of the recorded exchange. The script sets every field of the cube
// game's records to a fixed value, so the recording stays valid when the game's rules change.
#pragma once

#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "net/testing/fixed_secret_platform.hpp"
#include "net/testing/match.hpp"
#include "tickwire/credentials.hpp"
#include "world/shared/game.hpp"

namespace script {

using namespace cubes;
using tickwire::Seat;

inline constexpr const char* password = "öffne dich";
inline constexpr tickwire::SecretKey key{{1, 2, 3}};

// Enough moving entities that some do not fit in a snapshot and are deferred.
inline constexpr int entity_count = 125;
inline constexpr int moving_steps = 16;
inline constexpr int key_presses = 24;

inline constexpr tickwire::PatchKey far_patch{1, 3, 2};
inline constexpr Patch ground{{0x0123'4567'89AB'CDEF, 2, 3, 4}, 5};
inline constexpr Input partners_input{.heading = 4321, .walk = true};
inline constexpr Status mission{Phase::won, 2, 3, 4, 5, 6, 7, 8, {{{9, 10, 11}, {12, 13, 14}}}};

inline Input input(int command) {
  if (command >= key_presses) return {};
  // Each input is held for two ticks.
  const int n = command / 2;
  return {.heading = static_cast<Angle>(1000 * n + 1),
          .aim = static_cast<Angle>(60'000 - n),
          .walk = true,
          .run = n % 2 == 0,
          .jump = n % 3 == 0,
          .swing = n % 4 == 0,
          .shoot = n % 4 == 1,
          .dig = n % 4 == 2,
          .raise = n % 4 == 3};
}

inline Player player(int seat) {
  return {{4000 + seat, 961, 5000}, -2, 3, -4, 5, 6, 7, 8, 9, 10, 11, 12, 13,
          Land::ashlands,           14, 15};
}

// All values lie on the quantisation grid, so they arrive unchanged.
inline Entity entity_at(int index, int step) {
  const auto small = [&](int offset) {
    return static_cast<std::uint8_t>(1 + (index + offset) % 30);
  };
  const auto kind = static_cast<Kind>(index % 7);
  return {.at = {150 * index + 15 * step, 40 * (index % 9), 3000 + 15 * index},
          .facing = static_cast<Angle>(256 * index),
          .swings = small(1),
          .shots = small(2),
          .kind = kind,
          .land = Land::ashlands,
          .warp = small(3),
          .health = max_health(kind) > 0 ? small(4) : std::uint8_t{0},
          .hurts = small(5),
          .colour = small(6),
          .winding_up = index % 2 == 0,
          .rapid = index % 3 == 0};
}

// The recording is of feature level 0.
inline Hello hello_of(const std::string& name) {
  return {.name = name, .feature_level = 0};
}

inline Message reply() {
  return {.gone = {EntityId{1}, EntityId{2}},
          .members = {{EntityId{3}, 4, "Zoë"}},
          .scores = {{EntityId{5}, 6, 7, 8, 9, true}},
          .lines = {{ChatChannel::whisper, EntityId{10}, "Zoë", "psst", "Ann"}}};
}

using tickwire::testing::FixedSecretPlatform;

class ScriptedServer final : private tickwire::Rules<Cubes> {
 public:
  explicit ScriptedServer(tickwire::Machine& machine)
      : machine_{machine},
        server_{*this, {.max_players = 9, .name = "Listed", .password = password}, platform_} {}

  [[nodiscard]] tickwire::Address address() const {
    return machine_.address(server_.address().port);
  }

  void update() { server_.update(); }
  void kick() { server_.world().kick(server_.world().seats().front().client, "the end"); }

  /// Checks that everything the ScriptedClient sends has arrived.
  void check() const {
    CHECK(events_ == std::vector<std::string>{"Ann joined", "Bob joined", "1: hello", "1 left"});
    CHECK(key_ == tickwire::public_key(key));

    std::vector<Input> expected(key_presses);
    for (int command = 0; command < key_presses; ++command) expected[command] = input(command);
    CHECK(pressed_[0] == expected);
    CHECK(!pressed_[1].empty());
    CHECK(pressed_[1] == std::vector(pressed_[1].size(), partners_input));
  }

 private:
  using World = tickwire::World<Cubes>;

  Map map() override { return {"The map", 64, 0}; }

  void start(World& world) override {
    world.level().set_patch(far_patch, ground);
    for (int i = 0; i < entity_count; ++i)
      entities_.push_back(world.spawn(entity_at(i, 0)).value());
  }

  std::optional<std::string> admit(World& /*world*/, const tickwire::Applicant& who,
                                   const Hello& hello) override {
    key_ = who.key;
    if (hello.name == "Eve") return "not Eve";
    return std::nullopt;
  }

  Player join(World& /*world*/, Seat seat, const Hello& hello) override {
    events_.push_back(hello.name + " joined");
    return player(seat.index);
  }

  void leave(World& /*world*/, Seat seat, tickwire::Departure /*why*/) override {
    events_.push_back(std::to_string(seat.index) + " left");
  }

  void act(World& /*world*/, Seat seat, const Input& input, const Player& /*before*/) override {
    if (input != Input{}) pressed_.at(seat.index).push_back(input);
  }

  void step(World& world) override {
    for (const Seat seat : world.seats()) world.player(seat.id) = player(seat.index);
    if (pressed_[0].empty() || steps_ == moving_steps) return;

    if (++steps_ == moving_steps / 2) {
      world.despawn(entities_[0]);
      entities_.push_back(world.spawn(entity_at(entity_count, steps_)).value());
    }
    const int first = steps_ < moving_steps / 2 ? 0 : 1;
    for (int i = first; i < std::ssize(entities_); ++i)
      world.set(entities_[i], entity_at(i, steps_));
  }

  void hear(World& world, tickwire::ClientId client, const Request& request) override {
    events_.push_back(std::to_string(request.seat) + ": " + request.text);
    world.send(client, reply());
  }

  Status status(World& /*world*/, tickwire::ClientId /*client*/) override { return mission; }

  std::vector<EntityId> entities_;
  int steps_ = 0;
  std::vector<std::string> events_;
  std::optional<tickwire::PublicKey> key_;
  std::array<std::vector<Input>, tickwire::max_seats> pressed_;

  tickwire::Machine& machine_;
  FixedSecretPlatform platform_{machine_};
  tickwire::Server<Cubes> server_;
};

class ScriptedClient {
 public:
  /// Adds a partner who is refused, then one who is admitted, and sends a chat line.
  ScriptedClient(tickwire::Machine& machine, const tickwire::Address& server,
                 tickwire::Encryption encryption)
      : platform_{machine},
        client_{{.server = {server}, .password = password, .key = key, .encryption = encryption},
                hello_of("Ann"),
                platform_} {
    client_.add_partner(hello_of("Eve"));
    client_.add_partner(hello_of("Bob"));
    client_.send({"hello", 1});
  }

  void update() {
    client_.update([this](int seat) { return seat == 0 ? input(commands_++) : partners_input; });
    if (client_.seats() > 1) partner_ = client_.confirmed_player(1);
  }

  void drop_partner() { client_.drop_partner(); }

  /// Checks that everything the ScriptedServer sends has arrived.
  void check() {
    INFO(client_.ending().text);
    REQUIRE(client_.seats() == 1);
    CHECK(client_.level().map().name == "The map");
    CHECK(client_.level().map().size == 64);
    CHECK(client_.level().patch(far_patch) == ground);
    CHECK(client_.status() == mission);
    CHECK(client_.confirmed_player() == player(0));
    CHECK(partner_ == player(1));
    CHECK(client_.take_partner_refusal() == "not Eve");

    std::vector<Entity> seen;
    for (const Sighting& sighting : client_.entities()) seen.push_back(sighting.entity);
    std::vector<Entity> expected(entity_count);
    for (int i = 0; i < entity_count; ++i) expected[i] = entity_at(i + 1, moving_steps);
    CHECK(std::ranges::is_permutation(seen, expected));

    const Message heard = client_.receive().value();
    const Message sent = reply();
    CHECK(heard.gone == sent.gone);
    CHECK(heard.members.at(0).id == sent.members[0].id);
    CHECK(heard.members.at(0).colour == sent.members[0].colour);
    CHECK(heard.members.at(0).name == sent.members[0].name);
    CHECK(heard.scores == sent.scores);
    CHECK(heard.lines == sent.lines);
  }

  void check_kicked(const std::string& text) const {
    CHECK(client_.ending().reason == tickwire::Ending::Reason::kicked);
    CHECK(client_.ending().text == text);
  }

 private:
  FixedSecretPlatform platform_;
  tickwire::Client<Cubes> client_;
  int commands_ = 0;
  std::optional<Player> partner_;
};

}  // namespace script
