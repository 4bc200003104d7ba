#include "world/rules/players/bans.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "world/shared/text.hpp"

namespace cubes {

bool matches(const Ban& ban, const std::optional<PlayerKey>& key,
             const std::optional<tickwire::Address>& address) {
  return (ban.key && ban.key == key) || (ban.address && address && ban.address->ip == address->ip);
}

std::string ban_message(const Ban& ban) {
  return ban.reason.empty() ? "you are banned" : fmt::format("you are banned: {}", ban.reason);
}

void Bans::add(const Ban& ban) {
  const auto same = std::ranges::find_if(
      bans_, [&](const Ban& old) { return old.key == ban.key && old.address == ban.address; });

  if (same != bans_.end()) {
    *same = ban;
  } else if (bans_.size() < max_bans) {
    bans_.push_back(ban);
  } else {
    throw tickwire::UsageError{fmt::format("a server holds at most {} bans; lift one", max_bans)};
  }
  changed_ = true;
}

std::vector<Ban> Bans::lift(const Ban& pattern) {
  const std::string name = name_key(clean_name(pattern.name));
  const auto stays = [&](const Ban& ban) {
    return !matches(ban, pattern.key, pattern.address) &&
           (name.empty() || name_key(ban.name) != name);
  };

  const auto first_lifted = std::stable_partition(bans_.begin(), bans_.end(), stays);
  std::vector<Ban> lifted(first_lifted, bans_.end());
  bans_.erase(first_lifted, bans_.end());
  changed_ = changed_ || !lifted.empty();
  return lifted;
}

Ban Bans::lift_at(std::size_t index) {
  Ban lifted = bans_.at(index);
  bans_.erase(bans_.begin() + static_cast<std::ptrdiff_t>(index));
  changed_ = true;
  return lifted;
}

const Ban* Bans::find(const std::optional<PlayerKey>& key, const tickwire::Address& address) const {
  const auto found =
      std::ranges::find_if(bans_, [&](const Ban& ban) { return matches(ban, key, address); });
  return found == bans_.end() ? nullptr : &*found;
}

std::optional<std::vector<Ban>> Bans::take_changes() {
  if (!std::exchange(changed_, false)) return std::nullopt;
  return bans_;
}

}  // namespace cubes
