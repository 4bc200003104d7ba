// A client on a simulated machine: fault injection, and the measurements that need both ends.
#pragma once

#include <deque>
#include <unordered_map>

#include "net/base/rate_limit.hpp"
#include "net/lab/lab_client.hpp"
#include "net/netsim/virtual_network.hpp"

namespace tickwire::lab {

class SimulatedClient;

/// Forwards the server's command events to the client that sent the command.
class CommandTracker final : public ServerProbe {
 public:
  explicit CommandTracker(InspectableServer& server) : server_{server} { server.set_probe(this); }

  [[nodiscard]] InspectableServer& server() const { return server_; }
  void register_client(EntityId player, SimulatedClient& client) { clients_[player] = &client; }

  std::function<void(std::string_view)> on_game_mistake = [](std::string_view) {};

 private:
  void game_mistake(std::string_view text) override { on_game_mistake(text); }
  void command_applied(EntityId player, CommandNumber number) override;
  void command_skipped(EntityId player, CommandNumber number) override;
  void starved(EntityId player) override;

  InspectableServer& server_;
  std::unordered_map<EntityId, SimulatedClient*> clients_;
};

class SimulatedClient final : public LabClient {
 public:
  struct Setup {
    Machine& machine;
    TwoWayLink link;
    /// The server's machine.
    const Machine& host;
    CommandTracker& tracker;
    Duration first_frame;
  };
  SimulatedClient(Recorder& recorder, std::size_t group, int index, const Setup& setup);

  [[nodiscard]] Machine& machine() const { return machine_; }
  [[nodiscard]] const TwoWayLink& link() const { return link_; }

  /// Updates the client, and draws a frame if one is due. Returns the true time of the next update.
  Duration run_once();

  void set_link(const TwoWayLink& link);
  void hold(Duration until, LinkDirections directions);
  void freeze(Duration until);
  /// Ends every injected fault, and makes the link perfect.
  void heal();

  void record_link_stats();
  void record_unfinished_waits() override;
  [[nodiscard]] bool has_pending_commands() const { return !pending_commands_.empty(); }

  void on_command_resolved(CommandNumber number, bool applied);
  void starved();

 private:
  /// One direction of the link, as the network counts it.
  struct DirectionStats {
    LinkCounts recorded;
    LinkCounts at_last_success;
    Duration last_success{};
  };

  void command_made(CommandNumber number) override;
  void corrected(double size) override;

  void check_connect_rate();
  void detect_outage(DirectionStats& direction, LinkCounts counts);
  void record_outage(Duration length, Duration end);
  void measure_age(const InterpolationStats& interpolation);

  Machine& machine_;
  const Machine& host_;
  CommandTracker& tracker_;
  TwoWayLink link_;
  Duration next_frame_;
  Duration frozen_until_{};

  /// When each command after `last_resolved_` was made.
  std::deque<Duration> pending_commands_;
  CommandNumber last_resolved_ = 0;
  CommandNumber last_in_run_ = 0;
  std::optional<Tick> last_applied_tick_;

  std::uint64_t connect_attempts_ = 0;
  /// A client may try each protocol once every 2 s, but a scenario's clock may run twice as fast.
  RateLimit connect_limit_{3, std::chrono::milliseconds{450}};

  DirectionStats up_;
  DirectionStats down_;
  std::optional<Duration> last_outage_end_;
};

}  // namespace tickwire::lab
