#include "client/bots/metrics/ball_metrics.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "net/base/ticks.hpp"

namespace bots {
namespace {

using namespace cubes;
using tickwire::Duration;

// A predicted touch and one of the server's are the same if they are at most 100 ms apart.
constexpr std::uint64_t max_command_gap = Cubes::tick_rate / 10;
// The drawn ball has reacted once its velocity has made this share of the touch's change.
constexpr double min_reaction = 0.25;
constexpr std::chrono::seconds max_response{2};
constexpr std::chrono::seconds history_length{4};

double dot(Point a, Point b) {
  return 1.0 * a.x * b.x + 1.0 * a.y * b.y + 1.0 * a.z * b.z;
}

double length_of(Point vector) {
  return std::sqrt(dot(vector, vector));
}

}  // namespace

void BallMetrics::add_keys(tickwire::Vocabulary& vocabulary) {
  vocabulary.counts.insert(vocabulary.counts.end(),
                           {"ball.touches", "ball.denied", "ball.denied_alone",
                            "ball.server_touches", "ball.unpredicted", "ball.unpredicted_alone",
                            "ball.contested", "ball.contested_denied", "ball.corrections"});
  vocabulary.spreads.insert(vocabulary.spreads.end(),
                            {"ball.response_ms", "ball.error_tiles", "ball.jump_tiles"});
  vocabulary.referee_counts.emplace_back("ball.goals");
}

void BallMetrics::before_move(const Client& client, const Player& /*self*/,
                              const Input& /*input*/) {
  before_move_ = client.predicted_body(ball_);
  seen_before_move_ = before_move_ ? std::nullopt : pitch::find_ball(client.entities());
  commands_.push_back({client.stats().commands_sent + 1, now(), before_move_.has_value(),
                       client.confirmed_body(ball_).value_or(Body{}).count});
  while (commands_.front().when < now() - history_length) commands_.pop_front();
}

void BallMetrics::after_move(const Client& client) {
  const std::optional<Body> after = client.predicted_body(ball_);
  if (before_move_ && after && after->count != before_move_->count && after->toucher == self_) {
    predicted_.push_back({commands_.back(), before_move_->speed, *after});
  }
  if (seen_before_move_) note_kick_in_reach(client);
}

void BallMetrics::note_kick_in_reach(const Client& client) {
  const std::optional<Body> own = BallPhysics::body_of(client.player());
  const Body ball{.at = seen_before_move_->entity.at - Point{.y = pitch::centre.y}};
  if (own && can_kick(*own, ball) && std::exchange(noted_kick_, own->count) != own->count) {
    predicted_.push_back({commands_.back()});
  }
}

void BallMetrics::after_update(const Client& client) {
  self_ = client.id();
  for (const EntityId id : client.corrected_bodies()) {
    if (id == ball_ && !meter_.settling()) count("ball.corrections");
  }
}

void BallMetrics::on_frame(const Client& client) {
  const std::optional<Sighting> seen = pitch::find_ball(client.entities());
  if (!seen) return;
  ball_ = seen->id;

  const tickwire::ClientStats stats = client.stats();
  const std::optional<Body> predicted = client.predicted_body(ball_);
  const Frame frame{now(), stats.commands_sent, seen->entity,
                    scaled(predicted.value_or(Body{}).speed, 1, ball_speed_scale)};
  if (predicted) measure_jump(frame);
  frames_.push_back(frame);
  unmeasured_frames_.push_back(frame);
  while (frames_.front().when < now() - history_length) frames_.pop_front();

  measure_errors();
  judge_predicted_touches(stats.round_trip);
  judge_server_touches(stats.round_trip);
  std::erase_if(awaiting_response_, [&](const OwnTouch& touch) { return measure_response(touch); });
}

// A frame lies between ticks, so it may show any of the last three speeds.
void BallMetrics::measure_jump(const Frame& frame) {
  if (frames_.size() < 2 || frames_.back().ball.warp != frame.ball.warp) return;
  const Point moved = frame.ball.at - frames_.back().ball.at;
  const double jump =
      std::min({length_of(moved - frame.speed), length_of(moved - frames_.back().speed),
                length_of(moved - frames_[frames_.size() - 2].speed)});
  meter_.sample("ball.jump_tiles", jump / tile_side);
}

void BallMetrics::measure_errors() {
  for (; !unmeasured_frames_.empty(); unmeasured_frames_.pop_front()) {
    const Frame& frame = unmeasured_frames_.front();
    const BallLog::Moment* const server = log_.moment_of(self_, frame.command);
    if (server == nullptr) return;
    if (server->ball.speed == Point{} || server->ball.warp != frame.ball.warp) continue;

    Entity actual;
    BallPhysics::draw(server->ball, actual);
    meter_.sample("ball.error_tiles", length_of(frame.ball.at - actual.at) / tile_side);
  }
}

void BallMetrics::judge_predicted_touches(Duration round_trip) {
  for (; !predicted_.empty(); predicted_.pop_front()) {
    const OwnTouch& touch = predicted_.front();
    const std::uint64_t number = touch.command.number;
    if (log_.moment_of(self_, number + max_command_gap + 1) == nullptr) return;

    const auto match = std::ranges::find_if(log_.touches(), [&](const BallLog::Touch& actual) {
      return actual.ball.toucher == self_ && actual.command <= number + max_command_gap &&
             number <= actual.command + max_command_gap &&
             std::ranges::count(matched_, actual.when) == 0;
    });
    const Duration applied = log_.moment_of(self_, number)->when;
    const bool contested = log_.contested(self_, applied, round_trip);
    meter_.count(contested ? "ball.contested" : "ball.touches", touch.command.when);
    if (match == log_.touches().end()) {
      meter_.count(contested ? "ball.contested_denied" : "ball.denied", touch.command.when);
      if (!contested && touch.command.predicted_ball &&
          !log_.touched_since(self_, applied, touch.command.confirmed_touches)) {
        meter_.count("ball.denied_alone", touch.command.when);
      }
      continue;
    }
    if (!touch.command.predicted_ball) continue;
    matched_.push_back(match->when);
    if (!contested) awaiting_response_.push_back(touch);
  }
}

void BallMetrics::judge_server_touches(Duration round_trip) {
  for (const BallLog::Touch& actual : log_.touches()) {
    if (actual.ball.toucher != self_ || actual.when <= judged_until_) continue;
    // By then, every predicted touch that could match this one has been judged.
    if (log_.moment_of(self_, actual.command + 2 * max_command_gap + 1) == nullptr) return;
    judged_until_ = actual.when;

    const bool was_predicted = std::erase(matched_, actual.when) > 0;
    if (log_.contested(self_, actual.when, round_trip)) continue;
    meter_.count("ball.server_touches", actual.when);
    if (was_predicted) continue;
    meter_.count("ball.unpredicted", actual.when);

    const auto command = std::ranges::find(commands_, actual.command, &MadeCommand::number);
    if (command == commands_.end()) continue;
    if (!command->predicted_ball) {
      awaiting_response_.push_back({*command, actual.speed_before, actual.ball});
    } else if (!log_.touched_since(self_, actual.when, command->confirmed_touches)) {
      meter_.count("ball.unpredicted_alone", actual.when);
    }
  }
}

bool BallMetrics::measure_response(const OwnTouch& touch) {
  const Point change = touch.after.speed - touch.speed_before;
  const auto reacts = [&](const Frame& last, const Frame& frame) {
    if (frame.command < touch.command.number) return false;
    // An interpolated ball shows the server's own touch, so its counter tells.
    if (!touch.command.predicted_ball) {
      return static_cast<std::int8_t>(frame.ball.swings - touch.after.count) >= 0;
    }
    const Point speed = scaled(frame.ball.at - last.ball.at, ball_speed_scale);
    return dot(speed - touch.speed_before, change) >= min_reaction * dot(change, change);
  };

  const auto last = std::ranges::adjacent_find(frames_, reacts);
  const Duration waited =
      (last == frames_.end() ? now() : std::next(last)->when) - touch.command.when;
  if (last == frames_.end() && waited < max_response) return false;
  meter_.sample("ball.response_ms", tickwire::in_ms(waited));
  return true;
}

}  // namespace bots
