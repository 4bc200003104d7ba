// tc gives the kernel each distribution as a table of quantiles. The tables here come from the same
// formulas, but without libm, so that a seed gives the same run on every system.
#include "net/netsim/jitter.hpp"

#include <algorithm>
#include <array>

namespace tickwire {
namespace {

constexpr std::size_t quantile_count = 4096;
// The kernel's tables hold 16-bit numbers, in units of 1/8192 of the jitter.
constexpr double max_deviation = 4;

using Quantiles = std::array<float, quantile_count>;

/// Finds where a rising function reaches `value`, by bisection.
template <typename Function>
double invert(Function function, double value, double low, double high) {
  for (int step = 0; step < 24; ++step) {
    const double middle = (low + high) / 2;
    (function(middle) < value ? low : high) = middle;
  }
  return (low + high) / 2;
}

// The Taylor series, which is accurate to 1e-12 within `max_deviation`.
double normal_cdf(double x) {
  constexpr double inverse_root_of_two_pi = 0.3989422804014327;
  double sum = 0;
  double term = x;
  for (int n = 0; n < 48; ++n) {
    sum += term / (2 * n + 1);
    term *= -x * x / (2 * n + 2);
  }
  return 0.5 + inverse_root_of_two_pi * sum;
}

double normal_quantile(std::size_t index) {
  const double share = (static_cast<double>(index) + 0.125) / quantile_count;
  return invert(normal_cdf, share, -max_deviation, max_deviation);
}

// A Pareto distribution of shape 3, shifted to a mean of 0 and scaled by 4/3.
double pareto_quantile(std::size_t index) {
  const double share_above = 1 - static_cast<double>(index) / quantile_count;
  const double value = invert([](double x) { return x * x * x; }, 1 / share_above, 1, 16);
  return std::min((value - 1.5) * 4 / 3, max_deviation);
}

Quantiles tabulate(double (*quantile)(std::size_t)) {
  Quantiles table;
  for (std::size_t i = 0; i < table.size(); ++i) table[i] = static_cast<float>(quantile(i));
  return table;
}

double deviation(Link::Distribution distribution, std::size_t index) {
  static const Quantiles normal = tabulate(normal_quantile);
  static const Quantiles pareto = tabulate(pareto_quantile);
  if (distribution == Link::Distribution::normal) return normal[index];
  if (distribution == Link::Distribution::pareto) return pareto[index];
  return 0.25 * normal[index] + 0.75 * pareto[index];
}

}  // namespace

Duration draw_jitter(const Link& link, Random& random, CorrelatedRandom& correlated) {
  const std::int64_t jitter = link.jitter.count();
  const bool uniform = link.distribution == Link::Distribution::uniform;
  if (jitter == 0 || (uniform && link.correlation.delay == 0)) {
    return Duration{random.between(-jitter, jitter)};
  }

  // The kernel takes the remainder of a 32-bit number, which can discard the correlation.
  const auto bits =
      static_cast<std::int64_t>(correlated.fraction(random, link.correlation.delay) * 0x1p32);
  if (uniform) {
    const std::int64_t reach = std::min<std::int64_t>(jitter, INT32_MAX);
    return Duration{bits % (2 * reach) - reach};
  }
  return std::chrono::round<Duration>(link.jitter *
                                      deviation(link.distribution, bits % quantile_count));
}

// The remainder is nearly uniform if one step of the correlated number spans it several times.
bool delay_correlation_is_lost(const Link& link) {
  if (link.jitter == Duration{} || link.correlation.delay == 0) return false;
  const bool uniform = link.distribution == Link::Distribution::uniform;
  const double modulus = uniform ? 2.0 * static_cast<double>(link.jitter.count()) : quantile_count;
  return (1 - link.correlation.delay) * 0x1p32 >= 2 * modulus;
}

}  // namespace tickwire
