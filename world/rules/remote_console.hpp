// Queues the console commands that admins send from their clients, and sends back the replies. The
// host runs the commands, between ticks.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "world/rules/admin.hpp"
#include "world/rules/context.hpp"
#include "world/rules/players/admins.hpp"

namespace cubes {

class RemoteConsole {
 public:
  /// For one connection.
  static constexpr std::size_t max_queued_commands = 16;
  /// A longer reply would push most of the chat out of a player's window.
  static constexpr std::size_t max_chat_reply_lines = 40;

  RemoteConsole(GameContext& context, const Admins& admins) : context_{context}, admins_{admins} {}

  /// Why a client without a player may not connect. Empty if it may.
  [[nodiscard]] std::optional<std::string> refusal(const tickwire::Applicant& who) const;
  [[nodiscard]] bool is_admin(ClientId client) const;

  /// Returns false if the request is for the chat instead.
  bool on_request(ClientId client, const Request& request);
  /// Tells the player's client if it has become an admin's, or is no longer one.
  void send_rights(const Profile& profile);
  /// Disconnects the clients without a player that are no longer admins', except spectators.
  void kick_former_admins();
  void on_leave(const Profile& profile);
  void notify_admins(const std::string& text);
  void step();

  /// Clients take turns. Each has to get its `reply` before its next command is returned.
  std::optional<RemoteCommand> take_command();
  void reply(ClientId client, const CommandResult& result);

 private:
  struct Queue {
    std::deque<std::string> commands;
    bool awaits_reply = false;
    /// The rest of a reply that is too long to send at once.
    std::deque<Message> unsent;
  };

  [[nodiscard]] const Profile* player_of(ClientId client) const {
    return context_.profiles.find_by_seat(client, 0);
  }
  [[nodiscard]] bool can_send(ClientId client) const;
  [[nodiscard]] std::string describe_sender(ClientId client) const;
  void send_unsent(ClientId client, Queue& queue);

  GameContext& context_;
  const Admins& admins_;
  std::map<ClientId, Queue> queues_;
  ClientId last_served_{};
  /// The players' clients that have been told that they are admins.
  std::set<ClientId> admin_clients_;
};

}  // namespace cubes
