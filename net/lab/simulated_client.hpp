// A participant on a simulated machine: what can befall it, and what takes both ends to measure.
#pragma once

#include <deque>
#include <unordered_map>

#include "net/base/rate_limit.hpp"
#include "net/lab/lab_client.hpp"
#include "net/netsim/virtual_network.hpp"

namespace tickwire::lab {

class SimulatedClient;

/// Passes on what the server does to the client that it concerns.
class CommandTracker final : public ServerProbe {
 public:
  explicit CommandTracker(InspectableServer& server) : server_{server} { server.set_probe(this); }

  [[nodiscard]] InspectableServer& server() const { return server_; }
  void introduce(EntityId player, SimulatedClient& client) { clients_[player] = &client; }

 private:
  void command_applied(EntityId player, CommandNumber number) override;
  void command_skipped(EntityId player, CommandNumber number) override;
  void starved(EntityId player) override;

  InspectableServer& server_;
  std::unordered_map<EntityId, SimulatedClient*> clients_;
};

class SimulatedClient final : public Participant {
 public:
  struct Setting {
    Machine& machine;
    TwoWayLink link;
    /// The server's machine.
    const Machine& host;
    CommandTracker& watch;
    Duration first_frame;
  };
  SimulatedClient(Recorder& recorder, std::size_t group, int index, const Setting& setting);

  [[nodiscard]] Machine& machine() const { return machine_; }
  [[nodiscard]] const TwoWayLink& link() const { return link_; }

  /// Updates it, and draws a frame if one is due. Gives the true time of its next turn.
  Duration serve();

  void set_link(const TwoWayLink& link);
  /// The link comes back at the first `refresh_link` from `until` on.
  void black_out(Duration until);
  void refresh_link();
  void hold(Duration until);
  void freeze(Duration until);
  /// Ends every fault.
  void heal();

  void take_link_readings();
  void count_waits() override;
  [[nodiscard]] bool has_commands_under_way() const { return !unanswered_.empty(); }

  void command_ended(CommandNumber number, bool applied);
  void starved();

 private:
  /// One direction of the link, as the network counts it.
  struct Flow {
    LinkCounts booked;
    LinkCounts at_last_success;
    Duration last_success{};
  };

  void command_made(CommandNumber number) override;
  void corrected(double size) override;

  void watch_dials();
  void watch_flow(Flow& flow, LinkCounts counts);
  void note_outage(Duration length, Duration end);
  void measure_age(const InterpolationStats& health);

  Machine& machine_;
  const Machine& host_;
  CommandTracker& watch_;
  TwoWayLink link_;
  Duration next_frame_;
  Duration dark_until_{};
  Duration frozen_until_{};

  /// When each command after `last_ended_` was made.
  std::deque<Duration> unanswered_;
  CommandNumber last_ended_ = 0;
  CommandNumber last_in_run_ = 0;
  std::optional<Tick> last_fed_;

  std::uint64_t dials_ = 0;
  /// The promise is one each 2 s, but a scenario's clock may run twice as fast.
  RateLimit dial_limit_{2, std::chrono::milliseconds{900}};

  Flow up_;
  Flow down_;
  std::optional<Duration> last_outage_end_;
};

}  // namespace tickwire::lab
