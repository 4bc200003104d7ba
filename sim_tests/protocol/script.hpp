// The scripted server and client of the recorded exchange. The script sets every field of the cube
// game's records to a fixed value, so the recording stays valid when the game's rules change.
#pragma once

#include <algorithm>
#include <array>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "net/testing/match.hpp"
#include "world/shared/game.hpp"

namespace script {

using namespace cubes;
using tickwire::Seat;

/// A platform whose random secrets are one repeated byte, so that recorded proofs are valid again.
class FixedSecretPlatform final : public tickwire::Platform {
 public:
  explicit FixedSecretPlatform(tickwire::Machine& machine) : machine_{machine} {}

  [[nodiscard]] tickwire::Time now() const override { return machine_.now(); }
  void sleep_until(tickwire::Time deadline) override { machine_.sleep_until(deadline); }
  std::unique_ptr<tickwire::Socket> open(const tickwire::SocketOptions& options) override {
    return machine_.open(options);
  }
  [[nodiscard]] std::vector<tickwire::Address> broadcast_addresses() const override { return {}; }
  void fill_secret(std::span<std::byte> out) override { std::ranges::fill(out, std::byte{7}); }

 private:
  tickwire::Machine& machine_;
};

class ScriptedServer final : private tickwire::Rules<Cubes> {
 public:
  explicit ScriptedServer(tickwire::Machine& machine);

  [[nodiscard]] tickwire::Address address() const;
  void update() { server_.update(); }
  void kick();

  /// Checks that everything the ScriptedClient sends has arrived.
  void check() const;

 private:
  using World = tickwire::World<Cubes>;

  Map map() override;
  void start(World& world) override;
  std::optional<std::string> admit(World& world, const tickwire::Applicant& who,
                                   const Hello& hello) override;
  Player join(World& world, Seat seat, const Hello& hello) override;
  void leave(World& world, Seat seat, tickwire::Departure why) override;
  void act(World& world, Seat seat, const Input& input, const Player& before) override;
  void step(World& world) override;
  void hear(World& world, tickwire::ClientId client, const Request& request) override;
  Status status(World& world, tickwire::ClientId client) override;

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
  ScriptedClient(tickwire::Machine& machine, const tickwire::Address& server);

  void update();
  void drop_partner() { client_.drop_partner(); }

  /// Checks that everything the ScriptedServer sends has arrived.
  void check();
  void check_kicked(const std::string& text) const;

 private:
  FixedSecretPlatform platform_;
  tickwire::Client<Cubes> client_;
  int commands_ = 0;
  std::optional<Player> partner_;
};

}  // namespace script
