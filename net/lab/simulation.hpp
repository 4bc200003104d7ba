// Runs one scenario with one seed: the server, its clients and the events, in virtual time.
#pragma once

#include <deque>
#include <memory>

#include "net/base/random.hpp"
#include "net/lab/simulated_client.hpp"
#include "net/lab/timer_queue.hpp"

namespace tickwire::lab {

class GameChecker;

class Simulation {
 public:
  Simulation(const Scenario& scenario, const detail::ServerMaker& make_server,
             detail::LabHooks& hooks, const RunOptions& options);
  ~Simulation();

  Report run();

 private:
  struct Task {
    enum class Kind { server, client, event };

    Kind kind = Kind::server;
    /// An index into `clients_`, or into the scenario's events.
    std::size_t index = 0;
  };

  /// A group's state after the events so far. A client that joins late starts with it.
  struct Group {
    std::string behaviour;
    TwoWayLink link;
    Duration up_blackout_end{};
    Duration down_blackout_end{};
  };

  void play();
  void heal();
  bool converge();
  [[nodiscard]] std::optional<std::string> disagreement();
  void run_until(Duration end);
  void record_stats();

  void update_server();
  void update_client(std::size_t index);
  void add_clients(std::size_t group, int count);

  void apply_event(std::size_t event_index);
  void apply_to_group(const Scenario::Event& event, std::size_t group);
  void apply_to_client(const Scenario::Event& event, std::size_t index);

  [[nodiscard]] Duration now() const { return network_.now(); }
  Duration random_duration(Duration below) {
    return Duration{random_.between(0, below.count() - 1)};
  }

  const Scenario& scenario_;
  detail::LabHooks& hooks_;
  const RunOptions& options_;
  Recorder recorder_;
  Random random_;
  std::vector<Group> groups_;
  int initial_clients_ = 0;

  VirtualNetwork network_;
  Machine& host_;
  detail::LabServer server_;
  GroupMeter referee_meter_;
  CommandTracker tracker_;
  std::unique_ptr<GameChecker> checker_;
  Duration stalled_until_{};
  bool frozen_ = false;
  std::deque<SimulatedClient> clients_;
  TimerQueue<Task> timers_;
};

}  // namespace tickwire::lab
