#include "world/rules/chat/mutes.hpp"

#include <fmt/format.h>

#include <utility>

namespace cubes {

std::string describe_mute(const Mute& mute, WallTime now) {
  return fmt::format("muted{}{}",
                     mute.expires ? " for " + describe_period(*mute.expires - now) : "",
                     mute.reason.empty() ? "" : ": " + mute.reason);
}

void Mutes::add(const Identity& who, Mute mute) {
  if (mutes_.size() >= max_mutes && !mutes_.contains(who)) {
    throw tickwire::UsageError{fmt::format("at most {} players can be muted", max_mutes)};
  }
  mutes_[who] = std::move(mute);
}

void Mutes::remove_expired(WallTime now) {
  std::erase_if(mutes_, [now](const auto& entry) {
    return entry.second.expires && *entry.second.expires <= now;
  });
}

const Mute* Mutes::find(const Identity& who) const {
  const auto found = mutes_.find(who);
  return found == mutes_.end() ? nullptr : &found->second;
}

}  // namespace cubes
