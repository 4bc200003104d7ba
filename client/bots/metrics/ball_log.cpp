#include "client/bots/metrics/ball_log.hpp"

#include <algorithm>
#include <utility>

namespace bots {
namespace {

using namespace cubes;

// Far longer than a bot waits for the server's side of an event.
constexpr std::chrono::seconds log_length{6};

template <typename Entries>
void forget_old(Entries& entries, tickwire::Duration now) {
  while (!entries.empty() && entries.front().when < now - log_length) entries.pop_front();
}

}  // namespace

void BallLog::record(tickwire::World<Cubes>& world, tickwire::Meter& meter) {
  const std::optional<Sighting> seen = pitch::find_ball(world.entities());
  if (!seen || std::exchange(last_tick_, world.tick()) == world.tick()) return;
  const Body ball = world.shared_body(seen->id).value();
  const Body before = std::exchange(last_ball_, ball).value_or(ball);
  const tickwire::Duration now = meter.now();

  for (const tickwire::Seat seat : world.seats()) {
    const tickwire::CommandCounts commands = world.connection(seat.client).value().commands;
    const Moment moment{commands.applied + commands.skipped, now, ball};
    moments_[seat.id].push_back(moment);
    if (ball.count != before.count && ball.toucher == seat.id) {
      touches_.push_back({moment, before.speed});
    }
  }
  if (pitch::scoring_team(before.at) == Team::none && pitch::scoring_team(ball.at) != Team::none) {
    meter.count("ball.goals", now);
  }

  forget_old(touches_, now);
  for (auto& [id, moments] : moments_) forget_old(moments, now);
  std::erase_if(moments_, [](const auto& entry) { return entry.second.empty(); });
}

const BallLog::Moment* BallLog::moment_of(EntityId player, std::uint64_t command) const {
  const auto moments = moments_.find(player);
  if (moments == moments_.end()) return nullptr;
  const auto found = std::ranges::lower_bound(moments->second, command, {}, &Moment::command);
  return found == moments->second.end() ? nullptr : &*found;
}

bool BallLog::contested(EntityId player, tickwire::Duration when, tickwire::Duration window) const {
  return std::ranges::any_of(touches_, [&](const Touch& touch) {
    return touch.ball.toucher != player && touch.when <= when && touch.when >= when - window;
  });
}

bool BallLog::touched_since(EntityId player, tickwire::Duration when, std::uint8_t count) const {
  return std::ranges::any_of(touches_, [&](const Touch& touch) {
    return touch.ball.toucher != player && touch.when <= when &&
           static_cast<std::int8_t>(touch.ball.count - count) > 0;
  });
}

}  // namespace bots
