#include "net/netsim/loss_model.hpp"

#include <algorithm>

namespace tickwire {
namespace {

double long_run_burst_loss(const Link& link) {
  const auto [enter, leave] = *link.bursts;
  const double in_burst = enter == 0 ? 0 : enter / (enter + leave);
  return in_burst * link.loss_in_burst + (1 - in_burst) * link.loss_between_bursts;
}

double long_run_state_loss(const Link::States& states) {
  // One random number decides between a state's exits, so the second gets what the first leaves.
  const double p13 = std::min(states.p13, 1 - states.p14);
  const double p31 = std::min(states.p31, 1 - states.p32);
  if (p13 == 0) return states.p14 / (1 + states.p14);
  if (states.p32 > 0 && states.p23 == 0) return 0;

  // The time spent in each state, relative to state 3.
  const double in_1 = p31 / p13;
  const double in_2 = states.p32 == 0 ? 0 : states.p32 / states.p23;
  const double in_4 = in_1 * states.p14;
  return (1 + in_4) / (in_1 + in_2 + 1 + in_4);
}

}  // namespace

bool LossModel::loses(const Link& link, Random& random) {
  const bool in_bursts = link.bursts && bursts_lose(link, random);
  const bool in_states = link.states && states_lose(*link.states, random);
  return correlated_.chance(random, link.loss, link.correlation.loss) || in_bursts || in_states;
}

// As in the kernel, the state before the transition decides the datagram.
bool LossModel::bursts_lose(const Link& link, Random& random) {
  const double loss = in_burst_ ? link.loss_in_burst : link.loss_between_bursts;
  if (random.chance(in_burst_ ? link.bursts->leave : link.bursts->enter)) in_burst_ = !in_burst_;
  return loss == 1 || random.chance(loss);
}

// Here the state after the transition decides it.
bool LossModel::states_lose(const Link::States& states, Random& random) {
  const double draw = random.fraction();
  switch (state_) {
    case State::delivering:
      if (draw < states.p14 + states.p13) {
        state_ = draw < states.p14 ? State::lost_one : State::losing_in_burst;
      }
      break;
    case State::delivering_in_burst:
      if (draw < states.p23) state_ = State::losing_in_burst;
      break;
    case State::losing_in_burst:
      if (draw < states.p32 + states.p31) {
        state_ = draw < states.p32 ? State::delivering_in_burst : State::delivering;
      }
      break;
    case State::lost_one:
      state_ = State::delivering;
      break;
  }
  return state_ == State::losing_in_burst || state_ == State::lost_one;
}

double effective_probability(double probability, double correlation) {
  // A correlation of 1 repeats the first number for ever, and that number is uniform.
  if (correlation == 0 || correlation == 1 || probability == 0) return probability;

  constexpr int samples = 1'000'000;
  Random random{1};
  CorrelatedRandom correlated;
  int events = 0;
  for (int i = 0; i < samples; ++i) events += correlated.chance(random, probability, correlation);
  return static_cast<double>(events) / samples;
}

double effective_loss(const Link& link) {
  double delivered = 1 - effective_probability(link.loss, link.correlation.loss);
  if (link.bursts) delivered *= 1 - long_run_burst_loss(link);
  if (link.states) delivered *= 1 - long_run_state_loss(*link.states);
  return 1 - delivered;
}

void clear_loss(Link& link) {
  link.loss = link.correlation.loss = link.loss_between_bursts = 0;
  link.loss_in_burst = 1;
  link.bursts.reset();
  link.states.reset();
}

}  // namespace tickwire
