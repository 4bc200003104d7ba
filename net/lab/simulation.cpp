#include "net/lab/simulation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "net/lab/checker/game_checker.hpp"

namespace tickwire::lab {
namespace {

using namespace std::chrono_literals;
using Kind = Scenario::Event::Kind;

constexpr std::int64_t most_drawn_drift_ppm = 200;
constexpr Duration join_spacing = 4ms;
constexpr Duration longest_join_window = 2s;
constexpr Duration stall_check_period = 100ms;
constexpr Duration settle_step = 250ms;
// Long enough for a duplicate to show.
constexpr Duration shortest_settling = 1s;
constexpr Duration longest_settling = 30s;

RunDescription describe(const Scenario& scenario, const RunOptions& options) {
  RunDescription run{
      .seed = scenario.seed, .expectations = scenario.expectations, .timeline = options.timeline};
  for (const Scenario::Group& group : scenario.groups) run.group_names.push_back(group.name);
  // One more, for the referee.
  run.group_names.emplace_back();
  return run;
}

TwoWayLink changed(TwoWayLink link, const Scenario::Event& event) {
  const auto change = [](Link& direction, const std::optional<Link>& words) {
    if (words) direction.trace = std::exchange(direction, *words).trace;
  };
  change(link.up, event.up);
  change(link.down, event.down);
  return link;
}

}  // namespace

Simulation::Simulation(const Scenario& scenario, const detail::ServerMaker& make_server,
                       detail::LabHooks& hooks, const RunOptions& options)
    : scenario_{scenario},
      hooks_{hooks},
      options_{options},
      recorder_{hooks.vocabulary(), describe(scenario, options)},
      dice_{~scenario.seed},
      network_{scenario.seed},
      host_{network_.add_machine()},
      server_{make_server(
          {.max_players = player_limit, .lag_compensation = scenario.lag_compensation}, host_)},
      referee_{recorder_, scenario.groups.size(), "the server"},
      watch_{inspect(*server_.core)} {
  if (options.check_game && server_.attach_observer) {
    checker_ = std::make_unique<GameChecker>(server_, recorder_);
  }
  for (const Scenario::Group& group : scenario.groups) {
    groups_.push_back({recorder_.behaviour(group.behaviour), group.link});
    first_clients_ += group.clients;
  }

  for (std::size_t i = 0; i < scenario.events.size(); ++i) {
    const Scenario::Event& event = scenario.events[i];
    if (!event.group.empty() &&
        std::ranges::count(scenario.groups, event.group, &Scenario::Group::name) == 0) {
      throw UsageError{fmt::format("an event names the unknown group '{}'", event.group)};
    }
    events_.add(event.at, {Task::Kind::event, i});
  }
}

Simulation::~Simulation() = default;

Report Simulation::run() {
  events_.add(now(), {Task::Kind::server});
  for (std::size_t i = 0; i < groups_.size(); ++i) add_clients(i, scenario_.groups[i].clients);

  FinalState final_state;
  try {
    play();
    heal();
    final_state.converged = converge();
    hooks_.finish();
  } catch (const std::exception& error) {
    // The seed and the figures so far are what it takes to find the fault.
    recorder_.fail(fmt::format("an exception ended the run: {}", error.what()),
                   fmt::format("at {:.2f} s", in_seconds(now())));
  }
  if (checker_) checker_->finish();
  final_state.world_hash = watch_.server().world_hash();
  return recorder_.report(final_state);
}

void Simulation::play() {
  const std::vector<Duration>& cuts = recorder_.metrics().cuts();

  while (now() < scenario_.length) {
    if (options_.keep_going && !options_.keep_going(now())) break;

    const Duration next_second = std::chrono::floor<std::chrono::seconds>(now()) + 1s;
    const auto cut = std::ranges::upper_bound(cuts, now());
    run_until(std::min({next_second, cut == cuts.end() ? next_second : *cut, scenario_.length}));
    take_readings();
    if (now() == next_second) recorder_.end_second();
  }
  for (SimulatedClient& client : clients_) client.count_waits();
  recorder_.metrics().close();
}

// What is in flight may need the game's `step` to arrive, so the world runs on with no key pressed.
void Simulation::heal() {
  stalled_until_ = {};
  for (SimulatedClient& client : clients_) client.heal();

  const Duration deadline = now() + longest_settling;
  const auto is_in = [](const SimulatedClient& client) {
    return client.gone() || (client.connected() && client.client().state() == ClientState::playing);
  };
  while (now() < deadline && !(std::ranges::all_of(clients_, is_in) && hooks_.settled())) {
    run_until(now() + frame_length);
  }
}

bool Simulation::converge() {
  frozen_ = true;
  watch_.server().freeze_world();
  for (SimulatedClient& client : clients_) {
    if (client.connected()) client.client().freeze_input();
  }

  const Duration deadline = now() + longest_settling;
  run_until(now() + shortest_settling);
  while (now() < deadline && disagreement()) run_until(now() + settle_step);

  for (SimulatedClient& client : clients_) {
    client.take_readings();
    client.demand_presence();
  }
  const std::optional<std::string> difference = disagreement();
  if (difference) recorder_.fail("the views did not converge", *difference);
  return !difference;
}

std::optional<std::string> Simulation::disagreement() {
  for (std::size_t i = 0; i < clients_.size(); ++i) {
    SimulatedClient& client = clients_[i];
    if (client.gone() || client.leaving()) continue;

    std::optional<std::string> difference;
    if (!client.connected() || client.client().state() != ClientState::playing) {
      difference = "it is not playing";
    } else if (client.has_commands_under_way()) {
      difference = "some of its commands were neither applied nor skipped";
    } else {
      difference = watch_.server().disagreement(client.client());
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

  // The server always has a next turn, so the agenda is never empty.
  while (events_.next_due() <= end) {
    advance_to(std::max(events_.next_due(), now()));
    switch (const Task task = events_.take(); task.kind) {
      case Task::Kind::server:
        serve_server();
        break;
      case Task::Kind::client:
        serve_client(task.index);
        break;
      case Task::Kind::event:
        carry_out(task.index);
        break;
      case Task::Kind::link_refresh:
        clients_[task.index].refresh_link();
        break;
    }
  }
  advance_to(end);
}

void Simulation::take_readings() {
  for (SimulatedClient& client : clients_) {
    client.take_readings();
    client.take_link_readings();
  }
}

void Simulation::serve_server() {
  if (now() < stalled_until_) {
    events_.add(std::min(stalled_until_, now() + stall_check_period), {Task::Kind::server});
    return;
  }
  stalled_until_ = now() + server_.update(*server_.core);
  server_.referee(referee_);
  events_.add(std::max(host_.true_time(server_.core->next_tick()), now() + 1us),
              {Task::Kind::server});
}

void Simulation::serve_client(std::size_t index) {
  SimulatedClient& client = clients_[index];

  if (!client.connected() && !client.gone()) {
    const ClientOptions options{.server = {host_.address(server_.core->address().port)},
                                .aids = scenario_.groups[client.group()].aids};
    client.dial(hooks_, {first_clients_, groups_[client.group()].behaviour, dice_.roll()}, options,
                client.machine());
    if (client.connected() && checker_) client.attach_observer(*checker_);
    if (client.connected() && frozen_) client.client().freeze_input();
  }
  if (client.gone()) return;

  const Duration next = client.serve();
  if (!client.gone()) events_.add(next, {Task::Kind::client, index});
}

void Simulation::add_clients(std::size_t group, int count) {
  // Those who are there from the start trickle in. Those whom an event adds come at once.
  const Duration trickle = std::min(join_spacing * count, longest_join_window);
  const Duration window = (now() == Duration{} ? trickle : Duration{}) + frame_length;

  for (int i = 0; i < count; ++i) {
    const std::int64_t drift = dice_.between(-most_drawn_drift_ppm, most_drawn_drift_ppm);
    Machine& machine =
        network_.add_machine({.link = groups_[group].link,
                              .clock_start = 1h + roll(24h),
                              .drift_ppm = scenario_.groups[group].drift_ppm.value_or(drift)});

    const std::size_t index = clients_.size();
    const Duration dial_at = now() + roll(window);
    clients_.emplace_back(recorder_, group, static_cast<int>(index),
                          SimulatedClient::Setting{machine, groups_[group].link, host_, watch_,
                                                   dial_at + roll(frame_length)});
    events_.add(dial_at, {Task::Kind::client, index});
    if (now() < groups_[group].dark_until) black_out(index, groups_[group].dark_until);
  }
}

void Simulation::carry_out(std::size_t event_index) {
  const Scenario::Event& event = scenario_.events[event_index];
  if (recorder_.metrics().closed() || now() >= scenario_.length) return;

  if (event.kind == Kind::stall) {
    stalled_until_ = std::max(stalled_until_, now() + event.length);
  } else {
    for (std::size_t group = 0; group < groups_.size(); ++group) {
      if (event.group.empty() || event.group == scenario_.groups[group].name) {
        befall_group(event, group);
      }
    }
  }

  const Duration again = now() + event.every.value_or(Duration{});
  if (again > now() && again < event.until.value_or(scenario_.length)) {
    events_.add(again, {Task::Kind::event, event_index});
  }
}

void Simulation::befall_group(const Scenario::Event& event, std::size_t group) {
  if (event.kind == Kind::join) return add_clients(group, event.clients.value_or(1));

  if (!event.clients) {
    Group& state = groups_[group];
    if (event.kind == Kind::link) state.link = changed(state.link, event);
    if (event.kind == Kind::blackout) {
      state.dark_until = std::max(state.dark_until, now() + event.length);
    }
  }

  int left = event.clients.value_or(static_cast<int>(clients_.size()));
  for (std::size_t i = 0; i < clients_.size() && left > 0; ++i) {
    if (clients_[i].group() != group || clients_[i].gone() || clients_[i].leaving()) continue;
    befall_client(event, i);
    --left;
  }
}

void Simulation::befall_client(const Scenario::Event& event, std::size_t index) {
  SimulatedClient& client = clients_[index];
  switch (event.kind) {
    case Kind::link:
      return client.set_link(changed(client.link(), event));
    case Kind::blackout:
      return black_out(index, now() + event.length);
    case Kind::hold:
      return client.hold(now() + event.length);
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

void Simulation::black_out(std::size_t index, Duration until) {
  clients_[index].black_out(until);
  events_.add(until, {Task::Kind::link_refresh, index});
}

}  // namespace tickwire::lab

tickwire::Report tickwire::detail::simulate(const Scenario& scenario,
                                            const ServerMaker& make_server, LabHooks& hooks,
                                            const RunOptions& options) {
  return lab::Simulation{scenario, make_server, hooks, options}.run();
}
