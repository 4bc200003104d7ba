#include "world/rules/players/bans.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "net/base/ip.hpp"
#include "world/shared/text.hpp"

namespace cubes {

int address_bits(const tickwire::Address& address) {
  return tickwire::is_ipv4(address.ip) ? 32 : 128;
}

tickwire::Address subnet_of(const tickwire::Address& address, int prefix_bits) {
  tickwire::Address subnet{.ip = address.ip};
  int to_clear = address_bits(address) - prefix_bits;
  for (auto byte = subnet.ip.rbegin(); to_clear > 0; ++byte, to_clear -= 8) {
    *byte &= static_cast<std::uint8_t>(0xff << std::min(to_clear, 8));
  }
  return subnet;
}

bool matches(const Ban& ban, const std::optional<PlayerKey>& key,
             const std::optional<tickwire::Address>& address) {
  if (ban.key && ban.key == key) return true;
  if (!ban.address || !address || address_bits(*ban.address) != address_bits(*address)) {
    return false;
  }
  const int bits = ban.prefix_bits.value_or(address_bits(*address));
  return subnet_of(*ban.address, bits) == subnet_of(*address, bits);
}

std::string ban_message(const Ban& ban, WallTime now) {
  return fmt::format("you are banned{}{}",
                     ban.expires ? " for " + describe_period(*ban.expires - now) : "",
                     ban.reason.empty() ? "" : ": " + ban.reason);
}

void Bans::add(const Ban& ban) {
  const auto same = std::ranges::find_if(bans_, [&](const Ban& old) {
    return old.key == ban.key && old.address == ban.address && old.prefix_bits == ban.prefix_bits;
  });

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
    const bool same_address =
        ban.address && ban.address == pattern.address && ban.prefix_bits == pattern.prefix_bits;
    return !same_address && !matches(ban, pattern.key, std::nullopt) &&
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

void Bans::remove_expired(WallTime now) {
  const auto expired = [now](const Ban& ban) { return ban.expires && *ban.expires <= now; };
  if (std::erase_if(bans_, expired) > 0) changed_ = true;
}

const Ban* Bans::find(const std::optional<PlayerKey>& key, const tickwire::Address& address) const {
  const auto end_of = [](const Ban& ban) { return ban.expires.value_or(WallTime::max()); };
  const Ban* longest = nullptr;
  for (const Ban& ban : bans_) {
    if (!matches(ban, key, address)) continue;
    if (longest == nullptr || end_of(ban) > end_of(*longest)) longest = &ban;
  }
  return longest;
}

std::optional<std::vector<Ban>> Bans::take_changes() {
  if (!std::exchange(changed_, false)) return std::nullopt;
  return bans_;
}

}  // namespace cubes
