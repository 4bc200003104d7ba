// An admin's kick or ban of a player, as chosen in the scoreboard.
#pragma once

#include <fmt/format.h>

#include <optional>
#include <string>

#include "world/shared/roster.hpp"
#include "world/shared/text.hpp"

namespace client {

struct Removal {
  bool ban = false;
  cubes::EntityId id{};
  std::string name;
  std::string reason{};

  /// Empty if the player has left, since someone else may have that id by now.
  [[nodiscard]] std::optional<cubes::Request> request(const cubes::Roster& roster) const {
    const cubes::Roster::Entry* player = roster.find(id);
    if (player == nullptr || player->name != name) return std::nullopt;

    const std::string why = cubes::clean_text(reason, cubes::max_line_bytes);
    return cubes::Request{fmt::format("/admin {} [{}]{}{}", ban ? "ban" : "kick",
                                      static_cast<int>(id), why.empty() ? "" : ": ", why)};
  }
};

}  // namespace client
