// Many real clients on one thread, each woken only when it has work.
#include <algorithm>
#include <deque>

#include "net/base/random.hpp"
#include "net/lab/lab_client.hpp"
#include "net/lab/timer_queue.hpp"
#include "net/platform/platform.hpp"

namespace tickwire::lab {
namespace {

using namespace std::chrono_literals;

// No simple fraction of a usual tick, so that the bots' phases spread over all of it.
constexpr Duration dial_spacing = 3'719us;
// A sleep costs about as much as serving a bot, so those due soon after each other share one.
constexpr Duration shortest_sleep = 500us;
constexpr Duration question_period = 50ms;
constexpr Duration settle_limit = 15s;
// Longer than a client waits for a first answer, so that "no answer" gets named.
constexpr Duration answer_limit = 6s;
constexpr Duration stopped_settle_limit = 1s;
constexpr Duration leave_limit = 2s;

class RealClient final : public Participant {
 public:
  using Participant::Participant;

  /// Gives the time of its next turn. `start` is the clock's reading when the run began.
  Duration serve(Duration due, Time start) {
    add(Spread::late_ms, in_ms(now() - due));
    ticked_ = false;
    update();
    if (gone()) return {};

    // A frame rides on a tick that is within half a frame of it, which halves the system calls.
    const Duration deadline = next_frame_ + frame_length / 2;
    if (now() >= deadline || (ticked_ && now() >= deadline - frame_length)) {
      draw_frame();
      next_frame_ = std::max(next_frame_ + frame_length, now());
    }
    return std::min(client().next_update() - start, next_frame_ + frame_length / 2);
  }

 private:
  void command_made(CommandNumber number) override {
    Participant::command_made(number);
    ticked_ = true;
  }

  Duration next_frame_{};
  bool ticked_ = false;
};

class RealRun {
 public:
  RealRun(const BotOptions& bots, detail::LabHooks& hooks, const RunOptions& options)
      : bots_{bots},
        hooks_{hooks},
        options_{options},
        recorder_{hooks.vocabulary(),
                  {.run_kind = RunKind::real_bots,
                   .seed = bots.seed,
                   .group_names = {""},
                   .expectations = bots.expectations,
                   .timeline = options.timeline}},
        behaviour_{recorder_.behaviour({bots.behaviour})},
        dice_{bots.seed} {
    const Duration spacing = std::min(dial_spacing, planned_end() / 2 / std::max(bots.count, 1));
    for (int i = 0; i < bots.count; ++i) {
      events_.add(spacing * i, &clients_.emplace_back(recorder_, 0, i));
    }
  }

  Report run() {
    play();
    settle();
    hooks_.finish();
    Report report = recorder_.report({});

    for (RealClient& client : clients_) client.leave();
    serve_until(now() + leave_limit);
    return report;
  }

 private:
  [[nodiscard]] Duration now() const { return platform_.now() - start_; }
  [[nodiscard]] Duration planned_end() const { return bots_.length.value_or(Duration::max()); }

  bool keep_going() {
    stopped_ = stopped_ || (options_.keep_going && !options_.keep_going(now()));
    return !stopped_;
  }

  void play() {
    MetricsTable& metrics = recorder_.metrics();
    Duration next_second = options_.timeline ? 1s : Duration::max();

    for (Duration reached{}; reached < planned_end() && !events_.empty() && keep_going();) {
      const auto cut = std::ranges::upper_bound(metrics.cuts(), reached);
      const Duration next_cut = cut == metrics.cuts().end() ? Duration::max() : *cut;
      reached = std::min({now() + question_period, next_cut, next_second, planned_end()});
      serve_until(reached);
      metrics.set_time(std::min(reached, now()));

      if (reached == next_cut || reached == next_second) take_readings();
      if (reached == next_second) {
        recorder_.end_second();
        next_second += 1s;
      }
    }
    take_readings();
    for (RealClient& client : clients_) client.count_waits();
    metrics.close();
  }

  // A real link cannot be healed, but what is in flight can be waited for.
  void settle() {
    // One whose turn to dial came too late must still get in, unless the user stopped the run.
    for (RealClient& client : clients_) {
      if (stopped_ && !client.connected()) client.leave();
    }
    const auto any_in = [this](ClientState state) {
      return std::ranges::any_of(clients_, [state](const RealClient& client) {
        if (client.gone()) return false;
        return state == (client.connected() ? client.client().state() : ClientState::connecting);
      });
    };

    for (const Duration begun = now(); !events_.empty(); serve_until(now() + question_period)) {
      const Duration waited = now() - begun;
      if (waited >= (keep_going() ? settle_limit : stopped_settle_limit)) break;
      const bool answers_due = waited < answer_limit && any_in(ClientState::connecting);
      if (!answers_due && !any_in(ClientState::interrupted) && hooks_.settled()) break;
    }

    take_readings();
    for (RealClient& client : clients_) client.demand_presence();
  }

  void take_readings() {
    for (RealClient& client : clients_) client.take_readings();
  }

  void serve_until(Duration end) {
    for (Duration time = now(); time < end && !events_.empty(); time = now()) {
      const Duration due = events_.next_due();
      if (due > time) {
        platform_.sleep_until(start_ + std::min(std::max(due, time + shortest_sleep), end));
      } else {
        recorder_.metrics().set_time(time);
        serve(*events_.take(), due);
      }
    }
  }

  void serve(RealClient& client, Duration due) {
    if (!client.connected() && !client.gone()) {
      ClientOptions options = bots_.client;
      options.link_seed = dice_.roll();
      client.dial(hooks_, {bots_.count, behaviour_, dice_.roll()}, options, platform_);
    }
    if (client.gone()) return;

    const Duration next = client.serve(due, start_);
    if (!client.gone()) events_.add(std::max(next, client.now()), &client);
  }

  const BotOptions& bots_;
  detail::LabHooks& hooks_;
  const RunOptions& options_;
  Recorder recorder_;
  std::string behaviour_;
  Dice dice_;
  std::deque<RealClient> clients_;
  EventQueue<RealClient*> events_;
  Platform& platform_ = system_platform();
  Time start_ = platform_.now();
  bool stopped_ = false;
};

}  // namespace
}  // namespace tickwire::lab

tickwire::Report tickwire::detail::run_bots(const BotOptions& bots, LabHooks& hooks,
                                            const RunOptions& options) {
  return lab::RealRun{bots, hooks, options}.run();
}
