#include "net/lab/report/group_meter.hpp"

#include <fmt/format.h>

#include <utility>

namespace tickwire::lab {

GroupMeter::GroupMeter(Recorder& recorder, std::size_t group, std::string name)
    : recorder_{recorder}, group_{group}, name_{std::move(name)} {}

void GroupMeter::count(std::string_view key, Duration when) {
  metrics().count(group_, metrics().game_count(key), 1, when);
}

void GroupMeter::sample(std::string_view key, double value) {
  add(metrics().game_spread(key), value);
}

void GroupMeter::sample_wait(std::string_view key, Duration began) {
  const Spread which = metrics().game_spread(key);
  const Duration waited = metrics().length() - began;
  if (waited >= Duration{}) metrics().sample(group_, which, in_ms(waited), 1);
}

void GroupMeter::violation(std::string_view what) {
  fail(fmt::format("invariant broken: {}", what));
}

void GroupMeter::fail(std::string_view what) {
  recorder_.fail(what, fmt::format("{} at {:.2f} s", name_, in_seconds(now())));
}

}  // namespace tickwire::lab
