// The real server and the real client of the cube game, each facing a false peer in virtual time.
// The same steps always have the same outcome, secrets included.
#pragma once

#include <memory>

#include "net/testing/match.hpp"
#include "sim_tests/fuzz/script.hpp"
#include "world/rules/rules.hpp"
#include "world/shared/roster.hpp"

namespace fuzz {

/// The bits of FuzzScript::setting.
namespace setup {
inline constexpr std::uint8_t coop = 1;
/// The server has a password, and the client a key too.
inline constexpr std::uint8_t locked = 2;
/// More entities than fit a snapshot, of which one goes on each tick.
inline constexpr std::uint8_t crowded = 4;
}  // namespace setup

class SessionHarness {
 public:
  virtual ~SessionHarness() = default;

  void play(const FuzzStep& step);
  /// What the real end has sent since the last call.
  std::vector<FuzzStep> take_sent();

 protected:
  virtual void tick() = 0;
  virtual void type(std::string_view /*text*/) {}
  virtual void drop() = 0;
  virtual tickwire::testing::RawPeer& fake_peer() = 0;

 private:
  /// Long enough for a silent player to go out of play.
  int pause_seconds_left_ = 13;
};

class ServerHarness final : public SessionHarness {
 public:
  explicit ServerHarness(std::uint8_t bits);

  /// Demands that the honest player has come to no harm. True if the false one still has a seat.
  bool finish();

 private:
  void tick() override;
  void drop() override;
  tickwire::testing::RawPeer& fake_peer() override { return *peer_; }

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
  /// Demands a reason if the session has ended. True if the client plays.
  bool finish();

 private:
  void tick() override;
  void type(std::string_view text) override;
  void drop() override;
  tickwire::testing::RawPeer& fake_peer() override { return peer_; }
  void render_frame();

  /// With the server's seed, this client would draw the honest player's token.
  tickwire::VirtualNetwork network_{2};
  tickwire::testing::RawPeer peer_{network_.add_machine()};
  tickwire::testing::Guest<cubes::Cubes> guest_;
  cubes::Roster roster_;
};

}  // namespace fuzz
