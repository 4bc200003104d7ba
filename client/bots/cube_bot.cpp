#include "client/bots/cube_bot.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "client/bots/client_view.hpp"
#include "client/bots/metrics/ball_metrics.hpp"
#include "client/bots/metrics/effect_metrics.hpp"
#include "client/bots/metrics/gate_metrics.hpp"
#include "client/bots/metrics/ground_metrics.hpp"
#include "client/bots/metrics/match_metrics.hpp"
#include "client/bots/metrics/shot_metrics.hpp"
#include "world/shared/text.hpp"

namespace bots {
namespace {

using namespace cubes;

constexpr int min_chat_pause_seconds = 10;
constexpr tickwire::Duration chatter_interval = std::chrono::seconds{seconds_between_lines};

// ChatMetrics identifies a bot's lines by their text. 7 remarks and 5 calls make 35 different
// lines, so a bot repeats none within the two minutes for which lines are retained.
constexpr std::array remarks{"Fine weather for a walk.", "I like the view here.",
                             "This is rough going.",     "I have lost my bearings.",
                             "It is a long way round.",  "I could do with a rest.",
                             "What a day this has been."};
constexpr std::array calls{"Stay close, all.", "Is anyone with me?", "Onwards, then!",
                           "Mind the holes.", "See you up ahead."};
constexpr std::array arena_remarks{"That was close.",       "Nice shot.",
                                   "I need a heart.",       "This one is mine.",
                                   "I am just warming up.", "You cannot hide for ever.",
                                   "What a match."};
constexpr std::array arena_calls{"Who is next?", "Come and get me!", "Watch your back.",
                                 "Here I come.", "Good luck, all."};
constexpr std::array ball_remarks{"That was close.",   "Good save.",     "Off the post!",
                                  "This one is mine.", "What a strike.", "I meant to do that.",
                                  "What a match."};
constexpr std::array ball_calls{"Over here!", "Pass it!", "Get back, all.", "Who is in goal?",
                                "Good luck, all."};
// A match has its own messages, and leaves little time to read.
constexpr int match_chat_pause_factor = 4;

}  // namespace

CubeBot::CubeBot(const tickwire::Role& role, SharedState& shared)
    : role_{role},
      shared_{shared},
      behaviour_{*find_behaviour(role.behaviour)},
      random_{role.seed},
      tactic_{make_tactic(behaviour_.behaviour, random_.next())} {
  const BehaviourKind behaviour = behaviour_.behaviour;
  metrics_.push_back(std::make_unique<ShotMetrics>(role.meter));
  metrics_.push_back(std::make_unique<GroundMetrics>(role.meter));
  if (shared.ball) metrics_.push_back(std::make_unique<BallMetrics>(role.meter, *shared.ball));
  if (behaviour == BehaviourKind::duel || shared.ball)
    metrics_.push_back(std::make_unique<EffectMetrics>(role.meter));
  if (behaviour == BehaviourKind::travel)
    metrics_.push_back(std::make_unique<GateMetrics>(role.meter));
  if (behaviour_.coop) {
    metrics_.push_back(std::make_unique<MissionMetrics>(role.meter, shared.mission));
  }
  if (behaviour == BehaviourKind::play) {
    metrics_.push_back(std::make_unique<MatchMetrics>(role.meter, shared.last_counted_match));
  }

  shared_.bots.push_back(this);
}

CubeBot::~CubeBot() {
  std::erase(shared_.bots, this);
}

Hello CubeBot::hello() {
  return {shared_.profile.name_for(role_)};
}

Input CubeBot::control(Client& client, int /*seat*/) {
  finish_move(client);

  const Player self = client.player();
  const Input input = tactic_->next(ClientView{client}, self);
  for (const auto& metrics : metrics_) metrics->before_move(client, self, input);
  move_pending_ = true;
  return input;
}

void CubeBot::listen(Client& client) {
  finish_move(client);
  for (const auto& metrics : metrics_) metrics->after_update(client);

  if (!chat_index_) join_chat(client);
  while (const std::optional<Message> message = client.receive()) {
    for (const Line& line : message->lines) {
      if (line.channel == ChatChannel::world)
        shared_.chat.record_received(*chat_index_, line.speaker, line.text);
      if (line.skipped > 0) shared_.chat.record_skipped(*chat_index_, line.skipped);
    }
  }
  if (role_.meter.settling() || role_.meter.now() < next_line_time_) return;
  if (behaviour_.chats && !shared_.profile.quiet) say_remark(client);
  if (behaviour_.behaviour == BehaviourKind::chatter) say_longest_line(client);
}

void CubeBot::look(const Client& client) {
  for (const auto& metrics : metrics_) metrics->on_frame(client);
}

void CubeBot::ended(const tickwire::Ending& ending) {
  const bool by_choice = ending.reason == tickwire::Ending::Reason::left;
  if (chat_index_) shared_.chat.leave(*chat_index_, by_choice);
  if (!by_choice) finish();
}

bool CubeBot::settled() const {
  return std::ranges::all_of(metrics_, [](const auto& metrics) { return metrics->settled(); });
}

void CubeBot::finish() {
  for (const auto& metrics : metrics_) metrics->finish();
}

void CubeBot::finish_move(const Client& client) {
  if (!std::exchange(move_pending_, false)) return;
  for (const auto& metrics : metrics_) metrics->after_move(client);
}

void CubeBot::join_chat(Client& client) {
  chat_index_ = shared_.chat.join(role_.meter, client.id());
  const int thousandths = random_.between(1, 1000);
  const bool chatters = behaviour_.behaviour == BehaviourKind::chatter;
  next_line_time_ = role_.meter.now() +
                    (chatters ? chatter_interval * thousandths / 1000 : chat_pause(thousandths));
  if (!shared_.profile.greeting.empty()) say(client, shared_.profile.greeting);
}

void CubeBot::say_remark(Client& client) {
  const Mode mode = client.status().mode();
  const bool in_match = has_matches(mode);
  next_line_time_ = role_.meter.now() + chat_pause(random_.between(500, 1500)) *
                                            (in_match ? match_chat_pause_factor : 1);
  const std::size_t line = 11 * role_.index + lines_said_++;
  const auto pick = [&](const auto& usual, const auto& in_arena, const auto& on_pitch) {
    return (mode == Mode::ball ? on_pitch : (in_match ? in_arena : usual))[line % usual.size()];
  };
  say(client, fmt::format("{} {}", pick(remarks, arena_remarks, ball_remarks),
                          pick(calls, arena_calls, ball_calls)));
}

void CubeBot::say_longest_line(Client& client) {
  next_line_time_ = role_.meter.now() + chatter_interval;
  // Lines queued during an outage could arrive together and exceed the server's rate limit.
  if (client.state() != tickwire::ClientState::playing) return;
  say(client, fmt::format("{:.<{}}", ++lines_said_, max_line_bytes));
}

void CubeBot::say(Client& client, const std::string& text) {
  std::string cleaned = clean_text(text, max_line_bytes);
  // A slash command is not world chat, so no listener expects it.
  if (client.send({text}) && !cleaned.starts_with('/')) {
    shared_.chat.record_sent(*chat_index_, std::move(cleaned));
  }
}

tickwire::Duration CubeBot::chat_pause(int thousandths) const {
  return std::chrono::milliseconds{thousandths} * std::max(min_chat_pause_seconds, role_.clients);
}

}  // namespace bots
