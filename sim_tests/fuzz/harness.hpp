// Runs the cube game's real server or real client against a fake peer, in virtual time. The same
// steps always give the same result, including the random secrets.
#pragma once

#include <memory>

#include "net/testing/match.hpp"
#include "sim_tests/fuzz/script.hpp"
#include "world/rules/rules.hpp"
#include "world/shared/roster.hpp"

namespace fuzz {

/// The bits of FuzzScript::setup.
namespace setup {
inline constexpr std::uint8_t coop = 1;
/// The server has a password, and the client has a key.
inline constexpr std::uint8_t locked = 2;
/// More entities than fit in a snapshot. One is removed on each tick.
inline constexpr std::uint8_t crowded = 4;
/// The fake peer speaks protocol 2.
inline constexpr std::uint8_t encrypted = 8;
/// Ball mode, whatever `coop` says.
inline constexpr std::uint8_t ball = 16;
}  // namespace setup

class SessionHarness {
 public:
  virtual ~SessionHarness() = default;

  void play(const FuzzStep& step);
  /// The packets that the real server or client has sent since the last call, as steps.
  std::vector<FuzzStep> take_sent();

 protected:
  virtual void tick() = 0;
  virtual void type(std::string_view /*text*/) {}
  virtual void drop() = 0;
  virtual tickwire::testing::RawPeer& fake_peer() = 0;

 private:
  /// The total that a script may pause: long enough for the server to mark a silent player as away.
  int pause_seconds_left_ = 13;
};

class ServerHarness final : public SessionHarness {
 public:
  explicit ServerHarness(std::uint8_t bits);

  /// Checks that the honest client is still served. True if the fake client still has a seat.
  bool finish();

 private:
  void tick() override;
  void drop() override;
  tickwire::testing::RawPeer& fake_peer() override { return *peer_; }

  tickwire::Protocol protocol_;
  cubes::CubeRules rules_;
  tickwire::testing::Match<cubes::Cubes> match_;
  tickwire::testing::Guest<cubes::Cubes> honest_;
  std::unique_ptr<tickwire::testing::RawPeer> peer_;
  std::vector<tickwire::EntityId> pickups_;
};

class ClientHarness final : public SessionHarness {
 public:
  explicit ClientHarness(std::uint8_t bits);

  tickwire::Client<cubes::Cubes>& client() { return guest_.client; }
  /// Checks that a session that ended has a reason. True if the client is playing.
  bool finish();

 private:
  void tick() override;
  void type(std::string_view text) override;
  void drop() override;
  tickwire::testing::RawPeer& fake_peer() override { return peer_; }
  void render_frame();

  /// Not the server's seed, with which this client would generate the honest client's token.
  tickwire::VirtualNetwork network_{2};
  tickwire::testing::RawPeer peer_;
  tickwire::testing::Guest<cubes::Cubes> guest_;
  cubes::Roster roster_;
};

}  // namespace fuzz
