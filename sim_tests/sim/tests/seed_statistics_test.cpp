#include "sim_tests/sim/seed_statistics.hpp"

#include <doctest/doctest.h>

#include "net/base/random.hpp"

using namespace sim;

namespace {

SampleSummary summary_of(std::initializer_list<double> values) {
  SampleSummary summary;
  for (const double value : values) summary.add(value);
  return summary;
}

}  // namespace

TEST_CASE("the noise margin has the critical values of Student's table") {
  // The variance is 2.5, so the standard error of a difference between two such means is 1.
  const SampleSummary five = summary_of({1, 2, 3, 4, 5});
  CHECK(*noise_margin(five, five, 1) == doctest::Approx{2.306}.epsilon(0.001));
  CHECK(*noise_margin(five, five, 50) == doctest::Approx{5.041}.epsilon(0.001));

  // Against a constant, six values have 5 degrees of freedom.
  const SampleSummary six = summary_of({-3, -2, -1, 1, 2, 3});
  const double error = std::sqrt(six.variance() / 6);
  CHECK(*noise_margin(six, summary_of({7, 7, 7, 7, 7}), 5) / error ==
        doctest::Approx{4.032}.epsilon(0.001));
}

TEST_CASE("too few runs have no margin") {
  CHECK_FALSE(noise_margin(summary_of({1, 2, 3, 4}), summary_of({1, 2, 3, 4, 5}), 1));
}

TEST_CASE("among many figures that did not change, chance rarely flags any") {
  tickwire::Random random{1};
  const auto draw = [&] {
    SampleSummary summary;
    for (int run = 0; run < 8; ++run) summary.add(random.fraction() + random.fraction());
    return summary;
  };

  constexpr int figures = 20;
  int false_alarms = 0;
  for (int comparison = 0; comparison < 200; ++comparison) {
    bool flagged = false;
    for (int figure = 0; figure < figures; ++figure) {
      const SampleSummary a = draw();
      const SampleSummary b = draw();
      flagged = flagged || std::abs(a.mean - b.mean) > *noise_margin(a, b, figures);
    }
    false_alarms += flagged ? 1 : 0;
  }
  // 10 are expected. Without the correction there would be about 125.
  CHECK(false_alarms <= 20);
}
