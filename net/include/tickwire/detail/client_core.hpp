// The two interfaces between the Client<G> template and the client's core, which is compiled once
// for all games. client.hpp documents the methods.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "tickwire/client_types.hpp"
#include "tickwire/detail/physics_core.hpp"
#include "tickwire/detail/platform.hpp"
#include "tickwire/detail/records.hpp"

namespace tickwire::detail {

/// How a predicted player compares with the server's.
struct Mismatch {
  enum class Kind { none, correction, warp };

  Kind kind = Kind::none;
  /// The size of the error, in the game's units.
  double size = 0;
};

/// More than the players of the largest server and all that one client can see.
inline constexpr std::size_t max_client_details = 8192;

/// Where a spectator looks from. With neither member set, it follows the first player.
struct Viewpoint {
  EntityId followed{};
  std::optional<Place> place{};

  friend bool operator==(const Viewpoint&, const Viewpoint&) = default;
};

/// Calls from the core into the game.
class ClientHooks {
 public:
  virtual ~ClientHooks() = default;

  virtual PayloadWriter hello() = 0;
  virtual void on_map(PayloadReader map) = 0;
  virtual void on_message(PayloadReader message) = 0;
  /// An empty `value` removes the detail.
  virtual void on_detail(EntityId id, Audience audience, std::optional<PayloadReader> value) = 0;
  virtual void on_correction(int seat, Words predicted, Words actual, double size) = 0;
  /// Runs the game's `read` on each record of a snapshot, which may throw BadMessage.
  virtual void check(Words players, Words entities, Words status, Words patches) = 0;

  virtual void read_controls(int seat, std::span<Word> input) = 0;
  virtual void move(std::span<Word> player, Words input, Patches& patches) = 0;
  virtual Mismatch compare(Words predicted, Words actual) = 0;
  /// Compares only the fields that this build's schema has.
  virtual bool same_patch(Words one, Words other) = 0;

  /// Like `check`, for one Body or one Controls.
  virtual void check_body(Words body) = 0;
  virtual void check_controls(Words controls) = 0;
  virtual std::vector<BodySpawn> step_bodies(BodyRows& rows, Patches& patches) = 0;
};

/// One predicted path of a player or a body. A correction adds a new layer, which fades in over the
/// older layers. `progress` interpolates between the path's last two ticks, and `weight` is how far
/// this layer has faded in.
struct PredictionLayer {
  Words previous;
  Words current;
  Fraction progress;
  Fraction weight;
};

/// How to draw a shared body, other than a local player's, in place of its interpolated entity.
struct ShownBody {
  EntityId id{};
  /// Empty to draw nothing, since the body is gone and the interpolated entity is not yet.
  std::span<const PredictionLayer> layers;
  /// How far the drawn entity has blended from the interpolated one to the predicted one.
  Fraction weight;
  /// The entity in the newest snapshot. Empty for a predicted spawn.
  Words entity;
};

/// The shared bodies that a client predicts. Each result is valid until the next call.
class PredictedBodies {
 public:
  virtual ~PredictedBodies() = default;

  /// These two are empty for a body that is not predicted.
  [[nodiscard]] virtual Words predicted(EntityId id) const = 0;
  [[nodiscard]] virtual Words confirmed(EntityId id) const = 0;
  [[nodiscard]] virtual std::span<const EntityId> corrected() const = 0;

  /// In order of id.
  virtual std::span<const ShownBody> shown() = 0;
  /// Empty if the player has no body, or is drawn without prediction.
  virtual std::span<const PredictionLayer> player_layers(EntityId id) = 0;
};

/// Calls from Client<G> into the core.
class ClientCore {
 public:
  virtual ~ClientCore() = default;

  virtual void update() = 0;
  virtual void wait() = 0;
  [[nodiscard]] virtual Time next_update() const = 0;
  virtual void leave() = 0;

  [[nodiscard]] virtual ClientState state() const = 0;
  [[nodiscard]] virtual const Ending& ending() const = 0;
  [[nodiscard]] virtual std::optional<ServerSecurity> security() const = 0;
  [[nodiscard]] virtual ClientStats stats() const = 0;
  [[nodiscard]] virtual LinkHistory link_history() const = 0;
  virtual void set_link(const TwoWayLink& link) = 0;
  virtual void set_aids(Aids aids) = 0;

  virtual bool send(const PayloadWriter& request) = 0;
  virtual bool add_partner(const PayloadWriter& hello) = 0;
  virtual bool drop_partner() = 0;
  virtual std::optional<std::string> take_partner_refusal() = 0;

  [[nodiscard]] virtual int seats() const = 0;
  [[nodiscard]] virtual EntityId id(int seat) const = 0;
  [[nodiscard]] virtual Words player(int seat) const = 0;
  [[nodiscard]] virtual Words confirmed_player(int seat) const = 0;
  [[nodiscard]] virtual Words status() const = 0;
  virtual Patches& patches() = 0;
  [[nodiscard]] virtual double shown_game_tick() const = 0;

  virtual std::optional<Blob> receive_blob() = 0;
  [[nodiscard]] virtual std::optional<BlobProgress> blob_progress() const = 0;

  [[nodiscard]] virtual bool spectating() const = 0;
  [[nodiscard]] virtual std::span<const EntityId> players() const = 0;
  virtual void watch(const Viewpoint& viewpoint) = 0;

  /// Oldest first. Valid until the next call.
  virtual std::span<const PredictionLayer> prediction_layers(int seat) = 0;
  virtual std::span<const SamplePair> entities() = 0;
  /// Null for a replay, and for a game without shared physics.
  virtual PredictedBodies* bodies() { return nullptr; }
};

std::unique_ptr<ClientCore> make_client_core(const GameInfo& game, ClientHooks& hooks,
                                             const ClientOptions& options, Platform& platform);

}  // namespace tickwire::detail
