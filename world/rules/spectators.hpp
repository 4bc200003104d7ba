// Who is watching the game. Spectators have no profile, and players are not told of them.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "world/rules/admin.hpp"
#include "world/rules/chat/chat.hpp"

namespace cubes {

class Spectators {
 public:
  Spectators(GameContext& context, const Chat& chat) : context_{context}, chat_{chat} {}

  void on_join(ClientId client, const std::string& name);
  void on_leave(ClientId client);
  /// Returns false if the client is not a spectator. If it is, it is told that it cannot chat.
  bool on_request(ClientId client);

  /// In order of arrival.
  [[nodiscard]] std::vector<SpectatorInfo> all() const;
  /// Those with this name, or the one with this label.
  [[nodiscard]] std::vector<SpectatorInfo> find(std::string_view name_or_label) const;

 private:
  struct Entry {
    std::uint64_t number = 0;
    std::string name;
    Tick next_notice_at = 0;
  };

  GameContext& context_;
  const Chat& chat_;
  std::map<ClientId, Entry> entries_;
  std::uint64_t last_number_ = 0;
};

}  // namespace cubes
