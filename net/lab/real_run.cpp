// Runs many bots against a real server, on one thread. Each is woken only when it has work.
#include <algorithm>
#include <deque>
#include <utility>

#include "net/base/random.hpp"
#include "net/lab/lab_client.hpp"
#include "net/lab/shared_sockets.hpp"
#include "net/lab/timer_queue.hpp"
#include "net/platform/platform.hpp"

namespace tickwire::lab {
namespace {

using namespace std::chrono_literals;

// Not a simple fraction of any common tick length, so that the bots' ticks spread evenly.
constexpr Duration connect_spacing = 3'719us;
// A sleep costs about as much as updating a bot, so bots that are due close together share one.
constexpr Duration min_sleep = 500us;
constexpr Duration poll_interval = 50ms;
constexpr Duration settle_timeout = 15s;
// Longer than the client's own timeout for a first answer, so that its "no answer" error is
// reported.
constexpr Duration first_answer_timeout = 6s;
constexpr Duration stopped_settle_timeout = 1s;
constexpr Duration leave_timeout = 2s;

class RealClient final : public LabClient {
 public:
  RealClient(Recorder& recorder, int index, bool light)
      : LabClient{recorder, 0, index}, light_{light} {}

  [[nodiscard]] bool light() const { return light_; }

  /// Returns the time of the next update. `start` is the clock's reading when the run began.
  Duration run_once(Duration due, Time start, SharedSockets& shared_sockets) {
    add(Spread::late_ms, in_ms(now() - due));
    ticked_ = false;
    update();
    if (light_ && !finished()) shared_sockets.run_ahead(client().next_update(), [&] { update(); });
    if (finished()) return {};
    if (light_) return client().next_update() - start;

    // A frame is drawn together with any tick within half a frame of it, which halves the system
    // calls.
    const Duration deadline = next_frame_ + frame_interval / 2;
    if (now() >= deadline || (ticked_ && now() >= deadline - frame_interval)) {
      draw_frame();
      next_frame_ = std::max(next_frame_ + frame_interval, now());
    }
    return std::min(client().next_update() - start, next_frame_ + frame_interval / 2);
  }

 private:
  void command_made(CommandNumber number) override {
    LabClient::command_made(number);
    ticked_ = true;
  }

  bool light_;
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
                   .timeline = options.timeline,
                   .plots = options.plots,
                   .links = {bots.client.link}}},
        behaviour_{recorder_.behaviour({bots.behaviour})},
        random_{bots.seed} {
    if (bots.light > 0 && bots.client.encryption == Encryption::off) {
      throw UsageError{"light bots need encryption, because they share sockets"};
    }
    const Duration spacing = std::min(connect_spacing, planned_end() / 2 / std::max(bots.count, 1));
    for (int i = 0; i < bots.count; ++i) {
      timers_.add(spacing * i, &clients_.emplace_back(recorder_, i, i >= bots.count - bots.light));
    }
  }

  Report run() {
    play();
    settle();
    hooks_.finish();
    Report report = recorder_.report({});

    for (RealClient& client : clients_) client.leave();
    run_until(now() + leave_timeout);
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
    Duration next_second = options_.timeline || options_.plots ? 1s : Duration::max();

    for (Duration reached{}; reached < planned_end() && !timers_.empty() && keep_going();) {
      const auto boundary = std::ranges::upper_bound(metrics.boundaries(), reached);
      const Duration next_boundary =
          boundary == metrics.boundaries().end() ? Duration::max() : *boundary;
      reached = std::min({now() + poll_interval, next_boundary, next_second, planned_end()});
      run_until(reached);
      metrics.set_time(std::min(reached, now()));

      if (reached == next_boundary || reached == next_second) record_stats();
      if (reached == next_second) {
        recorder_.end_second();
        next_second += 1s;
      }
    }
    record_stats();
    for (RealClient& client : clients_) client.record_unfinished_waits();
    metrics.end_run();
  }

  // A real link cannot be repaired as a simulated one is, so only wait for what is in flight.
  void settle() {
    // A bot that has not started connecting yet must still join, unless the user stopped the run.
    for (RealClient& client : clients_) {
      if (stopped_ && !client.connected()) client.leave();
    }
    const auto any_in = [this](ClientState state) {
      return std::ranges::any_of(clients_, [state](const RealClient& client) {
        if (client.finished()) return false;
        return state == (client.connected() ? client.client().state() : ClientState::connecting);
      });
    };

    for (const Duration begun = now(); !timers_.empty(); run_until(now() + poll_interval)) {
      const Duration waited = now() - begun;
      if (waited >= (keep_going() ? settle_timeout : stopped_settle_timeout)) break;
      const bool awaiting_answers =
          waited < first_answer_timeout && any_in(ClientState::connecting);
      if (!awaiting_answers && !any_in(ClientState::interrupted) && hooks_.settled()) break;
    }

    record_stats();
    for (RealClient& client : clients_) client.fail_if_not_playing();
  }

  void record_stats() {
    for (RealClient& client : clients_) client.record_stats();
  }

  void run_until(Duration end) {
    for (Duration time = now(); time < end && !timers_.empty(); time = now()) {
      const Duration due = timers_.next_due();
      if (due > time) {
        shared_sockets_.sleep_until(start_ + std::min(std::max(due, time + min_sleep), end));
      } else {
        recorder_.metrics().set_time(time);
        update_client(*timers_.pop(), due);
      }
    }
  }

  void update_client(RealClient& client, Duration due) {
    if (!client.connected() && !client.finished()) {
      ClientOptions options = bots_.client;
      options.link_seed = random_.next();
      client.connect(hooks_, {bots_.count, behaviour_, random_.next()}, options,
                     client.light() ? shared_sockets_ : platform_);
      if (client.light() && client.connected()) client.client().make_light();
    }
    if (client.finished()) return;

    const Duration next = client.run_once(due, start_, shared_sockets_);
    if (on_security_ && client.security()) std::exchange(on_security_, {})(*client.security());
    if (!client.finished()) timers_.add(std::max(next, client.now()), &client);
  }

  const BotOptions& bots_;
  detail::LabHooks& hooks_;
  const RunOptions& options_;
  Recorder recorder_;
  std::string behaviour_;
  Random random_;
  std::function<void(const ServerSecurity&)> on_security_ = bots_.on_security;
  Platform& platform_ = system_platform();
  SharedSockets shared_sockets_{platform_, bots_.light, frame_interval};
  std::deque<RealClient> clients_;
  TimerQueue<RealClient*> timers_;
  Time start_ = platform_.now();
  bool stopped_ = false;
};

}  // namespace
}  // namespace tickwire::lab

tickwire::Report tickwire::detail::run_bots(const BotOptions& bots, LabHooks& hooks,
                                            const RunOptions& options) {
  return lab::RealRun{bots, hooks, options}.run();
}
