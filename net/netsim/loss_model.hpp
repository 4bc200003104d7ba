// netem's three loss models: random, Gilbert-Elliott and four-state.
#pragma once

#include "net/netsim/correlated_random.hpp"
#include "tickwire/link.hpp"

namespace tickwire {

/// netem runs one model at a time. If a Link has several, each of them can lose a datagram.
class LossModel {
 public:
  /// Decides the next datagram.
  bool loses(const Link& link, Random& random);

 private:
  enum class State { delivering, delivering_in_burst, losing_in_burst, lost_one };

  bool bursts_lose(const Link& link, Random& random);
  bool states_lose(const Link::States& states, Random& random);

  CorrelatedRandom correlated_;
  bool in_burst_ = false;
  State state_ = State::delivering;
};

/// The share of events that `chance` gives in the long run. With a correlation it is estimated from
/// a million samples.
double effective_probability(double probability, double correlation);

/// The share of datagrams that the loss models lose in the long run.
double effective_loss(const Link& link);

/// Removes every loss model.
void clear_loss(Link& link);

}  // namespace tickwire
