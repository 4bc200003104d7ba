#include "world/rules/players/admins.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace cubes {

void Admins::add(const SavedAdmin& admin) {
  if (added_.size() >= max_admins) {
    throw tickwire::UsageError{fmt::format("at most {} admins can be added", max_admins)};
  }
  added_.push_back(admin);
  changed_ = true;
}

void Admins::remove(const PlayerKey& key) {
  std::erase_if(added_, [&](const SavedAdmin& admin) { return admin.key == key; });
  changed_ = true;
}

bool Admins::contains(const PlayerKey& key) const {
  return std::ranges::count(configured_, key) > 0 ||
         std::ranges::count(added_, key, &SavedAdmin::key) > 0;
}

std::optional<std::vector<SavedAdmin>> Admins::take_changes() {
  if (!std::exchange(changed_, false)) return std::nullopt;
  return added_;
}

}  // namespace cubes
