// Report keys ball.*: compares the ball that one bot predicts and draws with the server's.
// docs/shared-physics.md defines each key.
#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "client/bots/metrics/ball_log.hpp"
#include "client/bots/metrics/bot_metrics.hpp"

namespace bots {

class BallMetrics final : public BotMetrics {
 public:
  BallMetrics(tickwire::Meter& meter, const BallLog& log) : BotMetrics{meter}, log_{log} {}

  static void add_keys(tickwire::Vocabulary& vocabulary);

  void before_move(const Client& client, const cubes::Player& self,
                   const cubes::Input& input) override;
  void after_move(const Client& client) override;
  void after_update(const Client& client) override;
  void on_frame(const Client& client) override;

 private:
  struct MadeCommand {
    std::uint64_t number = 0;
    tickwire::Duration when{};
    bool predicted_ball = false;
    /// The ball's count of touches in the newest snapshot.
    std::uint8_t confirmed_touches = 0;
  };

  struct Frame {
    tickwire::Duration when{};
    /// The newest at that time.
    std::uint64_t command = 0;
    cubes::Entity ball;
    /// Of the predicted ball, in units per tick.
    cubes::Point speed;
  };

  /// A touch by this bot: as it predicted it, or else as the server made it.
  struct OwnTouch {
    MadeCommand command;
    cubes::Point speed_before;
    cubes::Body after;
  };

  void note_kick_in_reach(const Client& client);
  void measure_jump(const Frame& frame);
  void judge_predicted_touches(tickwire::Duration round_trip);
  void judge_server_touches(tickwire::Duration round_trip);
  void measure_errors();
  /// Returns false if the ball has not been seen to react yet.
  bool measure_response(const OwnTouch& touch);

  const BallLog& log_;
  cubes::EntityId self_{};
  cubes::EntityId ball_{};
  std::optional<cubes::Body> before_move_;
  /// Without shared prediction: the ball that the bot saw, and its last kick in reach of that ball.
  std::optional<cubes::Sighting> seen_before_move_;
  std::optional<std::uint8_t> noted_kick_;

  /// Of the last few seconds.
  std::deque<MadeCommand> commands_;
  std::deque<Frame> frames_;
  /// These wait until the server has got that far.
  std::deque<Frame> unmeasured_frames_;
  std::deque<OwnTouch> predicted_;

  /// The times of the server's touches that matched a predicted one, and of the last one judged.
  std::vector<tickwire::Duration> matched_;
  tickwire::Duration judged_until_{};
  std::vector<OwnTouch> awaiting_response_;
};

}  // namespace bots
