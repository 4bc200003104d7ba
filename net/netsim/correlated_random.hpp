// netem's correlated random numbers: each is a weighted mean of a fresh number and the last result.
#pragma once

#include <optional>

#include "net/base/random.hpp"

namespace tickwire {

class CorrelatedRandom {
 public:
  double fraction(Random& random, double correlation) {
    if (!last_) last_ = random.fraction();
    last_ = (1 - correlation) * random.fraction() + correlation * *last_;
    return *last_;
  }

  bool chance(Random& random, double probability, double correlation) {
    if (correlation == 0 || probability == 0) return random.chance(probability);
    return fraction(random, correlation) <= probability;
  }

 private:
  std::optional<double> last_;
};

}  // namespace tickwire
