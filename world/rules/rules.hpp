// The cube game's server-side rules: the hooks that the library calls, and their settings.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "tickwire/server.hpp"
#include "world/rules/modes/match_settings.hpp"
#include "world/rules/saved.hpp"
#include "world/shared/game.hpp"

namespace cubes {

using World = tickwire::World<Cubes>;

struct GameSettings {
  Mode mode = Mode::coop;
  /// From `min_size` to `max_size`.
  int size = default_size;
  std::uint64_t seed = 1;
  std::string name = "tickwire";
  MatchSettings match;
  /// Set it if the server records or allows spectators. Only then does the game keep the details
  /// that they need.
  bool watchable = false;
};

/// The mode's name, followed by its settings if it has matches.
std::string describe_mode(const GameSettings& settings);

/// Receives game events for the host's log. All text is cleaned. Private chat is never reported.
class GameListener {
 public:
  virtual ~GameListener() = default;

  virtual void joined(std::string_view /*name*/, const tickwire::ConnectionStats& /*from*/) {}
  virtual void left(std::string_view /*name*/, tickwire::Departure /*why*/) {}
  virtual void spectator_joined(std::string_view /*name*/,
                                const tickwire::ConnectionStats& /*from*/) {}
  virtual void spectator_left(std::string_view /*name*/) {}
  virtual void said(std::string_view /*name*/, std::string_view /*text*/) {}
  /// A player who is not an admin tried to use /admin.
  virtual void refused_admin(std::string_view /*name*/) {}
  /// An event in the game, such as a round won.
  virtual void announced(std::string_view /*text*/) {}
};

struct Systems;

/// Each instance can be used by only one Server.
class CubeRules final : public tickwire::Rules<Cubes> {
 public:
  /// `listener` must outlive the rules. Throws tickwire::UsageError for a size out of range.
  /// Passing `saved` turns on saving, and each name then belongs to the key that first used it.
  explicit CubeRules(const GameSettings& settings = {}, GameListener* listener = nullptr,
                     std::optional<SavedWorld> saved = std::nullopt);
  ~CubeRules() override;

  /// The mode, the seed and the match settings are those of the latest restart.
  [[nodiscard]] const GameSettings& settings() const { return settings_; }
  /// What has changed since the last call. Call it only on a server that saves, between updates.
  [[nodiscard]] SaveChanges take_changes();
  /// Like `take_changes`, but returns everything that a new save file needs.
  [[nodiscard]] SaveChanges take_full_save();

  /// Empty if `id` is not a player.
  [[nodiscard]] std::string name_of(EntityId id) const;
  /// The status that all clients share, without any shot results.
  [[nodiscard]] Status mission() const;

  /// For Admin and tests. Valid once a Server has started.
  [[nodiscard]] Systems& systems() { return *systems_; }

  Map map() override;
  void start(World& world) override;
  std::optional<std::string> admit(World& world, const tickwire::Applicant& who,
                                   const Hello& hello) override;
  std::optional<std::string> admit_without_player(World& world, const tickwire::Applicant& who,
                                                  const Hello& hello) override;
  std::optional<std::string> admit_spectator(World& world, const tickwire::Applicant& who,
                                             const Hello& hello) override;
  void join_spectator(World& world, tickwire::ClientId client, const Hello& hello) override;
  void leave_spectator(World& world, tickwire::ClientId client, tickwire::Departure why) override;
  Player join(World& world, tickwire::Seat seat, const Hello& hello) override;
  void leave(World& world, tickwire::Seat seat, tickwire::Departure why) override;
  void away(World& world, tickwire::Seat seat) override;
  void back(World& world, tickwire::Seat seat) override;
  void act(World& world, tickwire::Seat seat, const Input& input, const Player& before) override;
  void step(World& world) override;
  void hear(World& world, tickwire::ClientId client, const Request& request) override;
  Status status(World& world, tickwire::ClientId client) override;
  Status spectator_status(World& /*world*/) override { return mission(); }

 private:
  friend class Admin;

  GameSettings settings_;
  GameListener& listener_;
  /// Held only until `start` loads it.
  std::optional<SavedWorld> saved_;
  std::unique_ptr<Systems> systems_;
};

}  // namespace cubes
