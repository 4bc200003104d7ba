#include "server/reload_report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <set>
#include <string_view>
#include <vector>

namespace hosting {
namespace {

constexpr auto reloadable_options = std::to_array<std::string_view>(
    {"--name", "--password-file", "--max-players", "--admin", "--motd"});

std::vector<std::string_view> applied_changes(const HostSettings& previous,
                                              const HostSettings& next) {
  std::vector<std::string_view> changes;
  if (next.game.name != previous.game.name) changes.emplace_back("name");
  if (next.network.password != previous.network.password) {
    changes.emplace_back(next.network.password.empty() ? "password (there is none now)"
                                                       : "password");
  }
  if (next.network.max_players != previous.network.max_players) changes.emplace_back("max-players");
  if (next.admins != previous.admins) changes.emplace_back("admin");
  if (next.motd != previous.motd) changes.emplace_back("motd");
  return changes;
}

// Adds the keys that `one` sets, and that `other` leaves out or sets differently.
void add_unapplied_keys(std::set<std::string>& keys, const std::vector<ConfigEntry>& one,
                        const std::vector<ConfigEntry>& other) {
  for (const ConfigEntry& entry : one) {
    if (std::ranges::count(reloadable_options, entry.option) > 0) continue;
    const auto same = std::ranges::find(other, entry.option, &ConfigEntry::option);
    if (same == other.end() || same->value != entry.value) keys.insert(entry.option.substr(2));
  }
}

}  // namespace

std::string describe_reload(const DedicatedServerOptions& at_start,
                            const DedicatedServerOptions& previous,
                            const DedicatedServerOptions& next) {
  const std::vector<std::string_view> changes = applied_changes(previous.settings, next.settings);
  std::string text = changes.empty()
                         ? "reloaded; nothing changed"
                         : fmt::format("reloaded; changed {}", fmt::join(changes, ", "));

  std::set<std::string> unapplied;
  add_unapplied_keys(unapplied, at_start.config_entries, next.config_entries);
  add_unapplied_keys(unapplied, next.config_entries, at_start.config_entries);
  if (!unapplied.empty()) {
    text +=
        fmt::format("; not applied until the server starts again: {}", fmt::join(unapplied, ", "));
  }
  if (!next.overridden_keys.empty()) {
    text += fmt::format("; overridden by flags: {}", fmt::join(next.overridden_keys, ", "));
  }
  return text;
}

}  // namespace hosting
