#include "client/bots/cube_bot.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "client/bots/metrics/effect_metrics.hpp"
#include "client/bots/metrics/gate_metrics.hpp"
#include "client/bots/metrics/ground_metrics.hpp"
#include "client/bots/metrics/shot_metrics.hpp"
#include "world/shared/text.hpp"

namespace bots {
namespace {

using namespace cubes;

constexpr int least_seconds_between_lines = 10;
constexpr tickwire::Duration chat_interval = std::chrono::seconds{seconds_between_lines};

// The chat book tells a bot's lines apart by their text. With 7 and 5 of these, none comes again
// within the two minutes that it remembers.
constexpr std::array remarks{"Fine weather for a walk.", "I like the view here.",
                             "This is rough going.",     "I have lost my bearings.",
                             "It is a long way round.",  "I could do with a rest.",
                             "What a day this has been."};
constexpr std::array calls{"Stay close, all.", "Is anyone with me?", "Onwards, then!",
                           "Mind the holes.", "See you up ahead."};

}  // namespace

CubeBot::CubeBot(const tickwire::Role& role, Company& company)
    : role_{role},
      company_{company},
      behaviour_{*find_behaviour(role.behaviour)},
      whim_{role.seed},
      tactic_{make_tactic(behaviour_.behaviour, whim_.roll())} {
  const Behaviour behaviour = behaviour_.behaviour;
  gauges_.push_back(std::make_unique<ShotGauge>(role.meter));
  gauges_.push_back(std::make_unique<GroundGauge>(role.meter));
  if (behaviour == Behaviour::duel) gauges_.push_back(std::make_unique<EffectGauge>(role.meter));
  if (behaviour == Behaviour::travel) gauges_.push_back(std::make_unique<GateGauge>(role.meter));
  if (behaviour_.coop) {
    gauges_.push_back(std::make_unique<MissionGauge>(role.meter, company.mission));
  }

  company_.bots.push_back(this);
}

CubeBot::~CubeBot() {
  std::erase(company_.bots, this);
}

Hello CubeBot::hello() {
  const std::string& name = company_.introduction.name;
  const bool alone = role_.clients == 1 && role_.index == 0;
  return {alone ? name : fmt::format("{}-{}", name, role_.index + 1)};
}

Input CubeBot::control(Client& client, int /*seat*/) {
  finish_move(client);

  const Player self = client.player();
  const Input input = tactic_->next(client, self);
  for (const auto& gauge : gauges_) gauge->before_move(client, self, input);
  moving_ = true;
  return input;
}

void CubeBot::listen(Client& client) {
  finish_move(client);
  for (const auto& gauge : gauges_) gauge->after_update(client);

  if (!member_) greet(client);
  while (const std::optional<Message> message = client.receive()) {
    for (const Line& line : message->lines) {
      if (line.channel == Channel::world) company_.chat.heard(*member_, line.speaker, line.text);
      if (line.skipped > 0) company_.chat.skipped(*member_, line.skipped);
    }
  }
  if (role_.meter.settling() || role_.meter.now() < next_line_) return;
  if (behaviour_.chats) talk(client);
  if (behaviour_.behaviour == Behaviour::chatter) chatter(client);
}

void CubeBot::look(const Client& client) {
  for (const auto& gauge : gauges_) gauge->at_frame(client);
}

void CubeBot::ended(const tickwire::Ending& ending) {
  const bool by_choice = ending.reason == tickwire::Ending::Reason::left;
  if (member_) company_.chat.leave(*member_, by_choice);
  if (!by_choice) finish();
}

bool CubeBot::settled() const {
  return std::ranges::all_of(gauges_, [](const auto& gauge) { return gauge->settled(); });
}

void CubeBot::finish() {
  for (const auto& gauge : gauges_) gauge->finish();
}

void CubeBot::finish_move(const Client& client) {
  if (!std::exchange(moving_, false)) return;
  for (const auto& gauge : gauges_) gauge->after_move(client);
}

void CubeBot::greet(Client& client) {
  member_ = company_.chat.join(role_.meter, client.id());
  const int thousandths = whim_.between(1, 1000);
  const bool chatters = behaviour_.behaviour == Behaviour::chatter;
  next_line_ =
      role_.meter.now() + (chatters ? chat_interval * thousandths / 1000 : pause(thousandths));
  if (!company_.introduction.greeting.empty()) say(client, company_.introduction.greeting);
}

void CubeBot::talk(Client& client) {
  next_line_ = role_.meter.now() + pause(whim_.between(500, 1500));
  const std::size_t line = 11 * role_.index + lines_said_++;
  say(client, fmt::format("{} {}", remarks[line % remarks.size()], calls[line % calls.size()]));
}

void CubeBot::chatter(Client& client) {
  next_line_ = role_.meter.now() + chat_interval;
  // Lines that piled up in an outage could arrive too fast for the server.
  if (client.state() != tickwire::ClientState::playing) return;
  say(client, fmt::format("{:.<{}}", ++lines_said_, max_line_bytes));
}

void CubeBot::say(Client& client, const std::string& text) {
  std::string as_heard = clean_text(text, max_line_bytes);
  // A command is no world chat.
  if (client.send({text}) && !as_heard.starts_with('/')) {
    company_.chat.said(*member_, std::move(as_heard));
  }
}

tickwire::Duration CubeBot::pause(int thousandths) const {
  return std::chrono::milliseconds{thousandths} *
         std::max(least_seconds_between_lines, role_.clients);
}

}  // namespace bots
