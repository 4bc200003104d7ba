// Machines joined by simulated links, in virtual time. The same seed gives the same run.
#pragma once

#include <memory>
#include <optional>

#include "net/netsim/direction.hpp"
#include "net/netsim/link_queue.hpp"
#include "net/platform/platform.hpp"
#include "tickwire/link.hpp"

namespace tickwire {

struct MachineOptions {
  /// The link between this machine and the rest of the network. Sent datagrams go `up`.
  TwoWayLink link;
  /// What its clock reads when the network starts.
  Duration clock_start = std::chrono::hours{1};
  /// How much faster than true time its clock runs.
  std::int64_t drift_ppm = 0;
};

/// A simulated machine with one IP address. Time passes only through VirtualNetwork::advance_to, so
/// `wait` and `sleep_until` return at once.
class Machine : public Platform {
 public:
  /// Where others reach a socket that is bound to `port`.
  [[nodiscard]] virtual Address address(std::uint16_t port) const = 0;

  /// The true time at which this machine's clock first reads at least `local`.
  [[nodiscard]] virtual Duration true_time(Time local) const = 0;

  /// Datagrams in flight are not affected.
  virtual void set_link(const TwoWayLink& link) = 0;

  /// Holds back datagrams, and then releases them in order, as busy Wi-Fi does.
  virtual void hold_until(Duration true_time, LinkDirections directions) = 0;
  /// Drops every datagram until then, or until the end of an earlier blackout if that is later.
  virtual void black_out_until(Duration true_time, LinkDirections directions) = 0;
  virtual void end_blackout() = 0;

  /// Simulates NAT rebinding: other machines see new ports, and datagrams to the old ones are lost.
  virtual void change_ports() = 0;

  /// Simulates a move to another network.
  virtual void change_ip() = 0;

  [[nodiscard]] virtual LinkCounts up() const = 0;
  [[nodiscard]] virtual LinkCounts down() const = 0;
};

class VirtualNetwork {
 public:
  explicit VirtualNetwork(std::uint64_t seed);
  ~VirtualNetwork();

  /// The machine lives as long as the network, which must outlive every socket.
  Machine& add_machine(const MachineOptions& options = {});

  /// True time since the start.
  [[nodiscard]] Duration now() const;

  /// Advances the time, and delivers every datagram that is due to its socket.
  void advance_to(Duration true_time);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace tickwire
