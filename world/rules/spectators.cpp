#include "world/rules/spectators.hpp"

#include <fmt/format.h>

#include "world/shared/text.hpp"

namespace cubes {

void Spectators::on_join(ClientId client, const std::string& name) {
  entries_[client] = {++last_number_, name};
  context_.listener.spectator_joined(name, context_.world.connection(client).value());
  for (const std::string& line : chat_.motd()) context_.chat_queue.notice(client, line);
}

void Spectators::on_leave(ClientId client) {
  context_.listener.spectator_left(entries_.at(client).name);
  entries_.erase(client);
}

bool Spectators::on_request(ClientId client) {
  const auto found = entries_.find(client);
  if (found == entries_.end()) return false;

  if (context_.now >= found->second.next_notice_at) {
    found->second.next_notice_at = context_.now + seconds(1);
    context_.chat_queue.notice(client, "Not sent: spectators cannot chat or use commands.");
  }
  return true;
}

std::vector<SpectatorInfo> Spectators::all() const {
  std::vector<SpectatorInfo> all;
  all.reserve(entries_.size());
  for (const auto& [client, entry] : entries_) {
    all.push_back({client, fmt::format("[s{}]", entry.number), entry.name,
                   context_.world.connection(client).value()});
  }
  return all;
}

std::vector<SpectatorInfo> Spectators::find(std::string_view name_or_label) const {
  const std::string key = name_key(name_or_label);
  std::vector<SpectatorInfo> found = all();
  std::erase_if(found, [&](const SpectatorInfo& spectator) {
    return spectator.label != key && name_key(spectator.name) != key;
  });
  return found;
}

}  // namespace cubes
