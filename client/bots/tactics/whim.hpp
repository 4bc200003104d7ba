// A bot's seeded choices.
#pragma once

#include <cstdint>
#include <random>

namespace bots {

/// The standard fixes an engine's numbers but not a distribution's, so this uses none.
class Whim {
 public:
  explicit Whim(std::uint64_t seed) : engine_{seed} {}

  std::uint64_t roll() { return engine_(); }

  /// Both ends included.
  int between(int least, int most) {
    return least + static_cast<int>(roll() % static_cast<std::uint64_t>(most - least + 1));
  }

  bool one_in(int count) { return between(1, count) == 1; }
  int sign() { return one_in(2) ? 1 : -1; }

 private:
  std::mt19937_64 engine_;
};

}  // namespace bots
