// The last half minute of the connection's statistics, as the network panel plots them.
#pragma once

#include <array>
#include <optional>

#include "tickwire/client_types.hpp"

namespace client {

class LinkGraphs {
 public:
  static constexpr float sample_interval_s = 0.25F;
  /// Oldest first.
  using Series = std::array<float, 120>;

  /// Call every frame. `now` is in seconds.
  void record(const tickwire::ClientStats& stats, float now);

  Series round_trip_ms{};
  Series loss_up_percent{};
  Series loss_down_percent{};
  Series up_kilobytes_s{};
  Series down_kilobytes_s{};
  Series queued_commands{};
  Series interpolation_ms{};
  /// Prediction corrections since the previous sample.
  Series corrections{};

 private:
  std::optional<tickwire::ClientStats> previous_;
  float sampled_at_ = 0;
};

}  // namespace client
