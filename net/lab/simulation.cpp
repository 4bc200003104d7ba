#include "net/lab/simulation.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "net/lab/checker/game_checker.hpp"
#include "net/lab/scenario/events.hpp"

namespace tickwire::lab {
namespace {

using namespace std::chrono_literals;
using Kind = Scenario::Event::Kind;

constexpr std::int64_t max_random_drift_ppm = 200;
constexpr Duration join_spacing = 4ms;
constexpr Duration max_join_window = 2s;
constexpr Duration stall_poll_interval = 100ms;
constexpr Duration converge_poll_interval = 250ms;
// Long enough for a duplicate delivery to be noticed.
constexpr Duration min_settle_time = 1s;
constexpr Duration max_settle_time = 30s;

RunDescription describe(const Scenario& scenario, const RunOptions& options) {
  RunDescription run{.seed = scenario.seed,
                     .expectations = scenario.expectations,
                     .timeline = options.timeline,
                     .plots = options.plots};
  for (const Scenario::Group& group : scenario.groups) {
    run.group_names.push_back(group.name);
    run.links.push_back(group.link);
  }
  // An extra, unnamed group for the referee's counts.
  run.group_names.emplace_back();
  return run;
}

}  // namespace

Simulation::Simulation(const Scenario& scenario, const detail::ServerMaker& make_server,
                       detail::LabHooks& hooks, const RunOptions& options)
    : scenario_{scenario},
      hooks_{hooks},
      options_{options},
      recorder_{hooks.vocabulary(), describe(scenario, options)},
      random_{~scenario.seed},
      network_{scenario.seed},
      host_{network_.add_machine()},
      server_{make_server({.max_players = player_limit,
                           .lag_compensation = scenario.lag_compensation,
                           .record_file = options.record_file,
                           .threads = options.threads},
                          host_)},
      referee_meter_{recorder_, scenario.groups.size(), "the server"},
      tracker_{inspect(*server_.core)} {
  if (options.check_game && server_.attach_observer) {
    checker_ = std::make_unique<GameChecker>(server_, recorder_);
    tracker_.on_game_mistake = [this](std::string_view text) { checker_->report_mistake(text); };
  }
  for (const Scenario::Group& group : scenario.groups) {
    groups_.push_back({recorder_.behaviour(group.behaviour), group.link});
    initial_clients_ += group.clients;
  }

  for (std::size_t i = 0; i < scenario.events.size(); ++i) {
    const Scenario::Event& event = scenario.events[i];
    if (!event.group.empty() &&
        std::ranges::count(scenario.groups, event.group, &Scenario::Group::name) == 0) {
      throw UsageError{fmt::format("an event names the unknown group '{}'", event.group)};
    }
    timers_.add(event.at, {Task::Kind::event, i});
  }
}

Simulation::~Simulation() = default;

Report Simulation::run() {
  timers_.add(now(), {Task::Kind::server});
  for (std::size_t i = 0; i < groups_.size(); ++i) add_clients(i, scenario_.groups[i].clients);

  FinalState final_state;
  try {
    play();
    heal();
    final_state.converged = converge();
    hooks_.finish();
  } catch (const std::exception& error) {
    // Still return a report: its seed and figures help to find the bug.
    recorder_.fail(fmt::format("an exception ended the run: {}", error.what()),
                   fmt::format("at {:.2f} s", in_seconds(now())));
  }
  if (checker_) checker_->finish();
  if (const auto failure = server_.core->recording_failure()) {
    recorder_.fail("the replay is incomplete", *failure);
  }
  final_state.world_hash = tracker_.server().world_hash();
  return recorder_.report(final_state);
}

void Simulation::play() {
  const std::vector<Duration>& boundaries = recorder_.metrics().boundaries();

  while (now() < scenario_.length) {
    if (options_.keep_going && !options_.keep_going(now())) break;

    const Duration next_second = std::chrono::floor<std::chrono::seconds>(now()) + 1s;
    const auto boundary = std::ranges::upper_bound(boundaries, now());
    run_until(std::min(
        {next_second, boundary == boundaries.end() ? next_second : *boundary, scenario_.length}));
    record_stats();
    if (now() == next_second) recorder_.end_second();
  }
  for (SimulatedClient& client : clients_) client.record_unfinished_waits();
  recorder_.metrics().end_run();
}

// Messages in flight may need the game's `step` to arrive, so the world keeps running with no
// input.
void Simulation::heal() {
  stalled_until_ = {};
  for (SimulatedClient& client : clients_) client.heal();

  const Duration deadline = now() + max_settle_time;
  const auto is_playing_or_finished = [](const SimulatedClient& client) {
    return client.finished() ||
           (client.connected() && client.client().state() == ClientState::playing);
  };
  while (now() < deadline &&
         !(std::ranges::all_of(clients_, is_playing_or_finished) && hooks_.settled())) {
    run_until(now() + frame_interval);
  }
}

bool Simulation::converge() {
  frozen_ = true;
  tracker_.server().freeze_world();
  for (SimulatedClient& client : clients_) {
    if (client.connected()) client.client().freeze_input();
  }

  const Duration deadline = now() + max_settle_time;
  run_until(now() + min_settle_time);
  while (now() < deadline && disagreement()) run_until(now() + converge_poll_interval);

  for (SimulatedClient& client : clients_) {
    client.record_stats();
    client.fail_if_not_playing();
  }
  const std::optional<std::string> difference = disagreement();
  if (difference)
    recorder_.fail("a client's view did not converge to the server's state", *difference);
  return !difference;
}

std::optional<std::string> Simulation::disagreement() {
  for (std::size_t i = 0; i < clients_.size(); ++i) {
    SimulatedClient& client = clients_[i];
    if (client.finished() || client.leaving()) continue;

    std::optional<std::string> difference;
    if (!client.connected() || client.client().state() != ClientState::playing) {
      difference = "it is not playing";
    } else if (client.has_pending_commands()) {
      difference = "some of its commands were neither applied nor skipped";
    } else {
      difference = tracker_.server().disagreement(client.client());
    }
    if (difference) return fmt::format("client {}: {}", i + 1, *difference);
  }
  return std::nullopt;
}

void Simulation::run_until(Duration end) {
  const auto advance_to = [this](Duration time) {
    network_.advance_to(time);
    recorder_.metrics().set_time(time);
  };

  // The server always has a next update, so the queue is never empty.
  while (timers_.next_due() <= end) {
    advance_to(std::max(timers_.next_due(), now()));
    switch (const Task task = timers_.pop(); task.kind) {
      case Task::Kind::server:
        update_server();
        break;
      case Task::Kind::client:
        update_client(task.index);
        break;
      case Task::Kind::event:
        apply_event(task.index);
        break;
    }
  }
  advance_to(end);
}

void Simulation::record_stats() {
  for (SimulatedClient& client : clients_) {
    client.record_stats();
    client.record_link_stats();
  }
}

void Simulation::update_server() {
  if (now() < stalled_until_) {
    timers_.add(std::min(stalled_until_, now() + stall_poll_interval), {Task::Kind::server});
    return;
  }
  stalled_until_ = now() + server_.update(*server_.core);
  server_.referee(referee_meter_);
  timers_.add(std::max(host_.true_time(server_.core->next_tick()), now() + 1us),
              {Task::Kind::server});
}

void Simulation::update_client(std::size_t index) {
  SimulatedClient& client = clients_[index];

  if (!client.connected() && !client.finished()) {
    const Scenario::Group& group = scenario_.groups[client.group()];
    const ClientOptions options{.server = {host_.address(server_.core->address().port)},
                                .aids = group.aids,
                                .encryption = group.encryption};
    client.connect(hooks_, {initial_clients_, groups_[client.group()].behaviour, random_.next()},
                   options, client.machine());
    if (client.connected() && checker_) client.attach_observer(*checker_);
    if (client.connected() && frozen_) client.client().freeze_input();
  }
  if (client.finished()) return;

  const Duration next = client.run_once();
  if (!client.finished()) timers_.add(next, {Task::Kind::client, index});
}

void Simulation::add_clients(std::size_t group, int count) {
  // The initial clients connect gradually. Clients that an event adds connect all at once.
  const Duration initial_window = std::min(join_spacing * count, max_join_window);
  const Duration window = (now() == Duration{} ? initial_window : Duration{}) + frame_interval;

  for (int i = 0; i < count; ++i) {
    const std::int64_t drift = random_.between(-max_random_drift_ppm, max_random_drift_ppm);
    Machine& machine =
        network_.add_machine({.link = groups_[group].link,
                              .clock_start = 1h + random_duration(24h),
                              .drift_ppm = scenario_.groups[group].drift_ppm.value_or(drift)});

    const std::size_t index = clients_.size();
    const Duration connect_at = now() + random_duration(window);
    clients_.emplace_back(recorder_, group, static_cast<int>(index),
                          SimulatedClient::Setup{machine, groups_[group].link, host_, tracker_,
                                                 connect_at + random_duration(frame_interval)});
    timers_.add(connect_at, {Task::Kind::client, index});
    machine.black_out_until(groups_[group].up_blackout_end, LinkDirections::up);
    machine.black_out_until(groups_[group].down_blackout_end, LinkDirections::down);
  }
}

void Simulation::apply_event(std::size_t event_index) {
  const Scenario::Event& event = scenario_.events[event_index];
  if (recorder_.metrics().run_ended() || now() >= scenario_.length) return;
  recorder_.mark_event(event);

  if (event.kind == Kind::stall) {
    stalled_until_ = std::max(stalled_until_, now() + event.length);
  } else {
    for (std::size_t group = 0; group < groups_.size(); ++group) {
      if (event.group.empty() || event.group == scenario_.groups[group].name) {
        apply_to_group(event, group);
      }
    }
  }

  if (const std::optional<Duration> again = next_repeat(event, now(), scenario_.length)) {
    timers_.add(*again, {Task::Kind::event, event_index});
  }
}

void Simulation::apply_to_group(const Scenario::Event& event, std::size_t group) {
  if (event.kind == Kind::join) return add_clients(group, event.clients.value_or(1));

  if (!event.clients) {
    Group& state = groups_[group];
    if (event.kind == Kind::link) state.link = with_link_change(state.link, event);
    if (event.kind == Kind::blackout) {
      for_directions(event.direction, state.up_blackout_end, state.down_blackout_end,
                     [&](Duration& end) { end = std::max(end, now() + event.length); });
    }
  }

  int left = event.clients.value_or(static_cast<int>(clients_.size()));
  for (std::size_t i = 0; i < clients_.size() && left > 0; ++i) {
    if (clients_[i].group() != group || clients_[i].finished() || clients_[i].leaving()) continue;
    apply_to_client(event, i);
    --left;
  }
}

void Simulation::apply_to_client(const Scenario::Event& event, std::size_t index) {
  SimulatedClient& client = clients_[index];
  switch (event.kind) {
    case Kind::link:
      return client.set_link(with_link_change(client.link(), event));
    case Kind::blackout:
      return client.machine().black_out_until(now() + event.length, event.direction);
    case Kind::hold:
      return client.hold(now() + event.length, event.direction);
    case Kind::freeze:
      return client.freeze(now() + event.length);
    case Kind::leave:
      return client.leave();
    case Kind::change_port:
      return client.machine().change_ports();
    case Kind::change_ip:
      return client.machine().change_ip();
    case Kind::join:
    case Kind::stall:
      return;
  }
}

}  // namespace tickwire::lab

tickwire::Report tickwire::detail::simulate(const Scenario& scenario,
                                            const ServerMaker& make_server, LabHooks& hooks,
                                            const RunOptions& options) {
  return lab::Simulation{scenario, make_server, hooks, options}.run();
}
