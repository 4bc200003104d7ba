#include "world/rules/remote_console.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "net/base/ip.hpp"
#include "world/shared/text.hpp"

namespace cubes {
namespace {

// A reply is sent only as fast as it is acknowledged, so that it cannot overflow the backlog.
constexpr std::size_t max_reply_backlog_bytes = 32 << 10;
// Together with one more line of the greatest length, a page still fits in a message.
constexpr std::size_t reply_page_bytes = 4000;
// A pointer, a terminator and padding.
constexpr std::size_t reply_line_overhead_bytes = 16;

constexpr const char* no_longer_admin = "you are no longer an admin";

// The text after "/admin", if the request starts with that word.
std::optional<std::string> admin_command_in(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
  if (!text.starts_with('/')) return std::nullopt;

  const std::size_t space = std::min(text.find(' '), text.size());
  if (name_key(text.substr(0, space)) != "/admin") return std::nullopt;
  // One byte over the limit is kept, so that the console refuses the command.
  return std::string{text.substr(std::min(space + 1, text.size()), max_command_bytes + 1)};
}

std::deque<Message> reply_as_notices(std::vector<std::string> lines) {
  constexpr std::size_t max_lines = RemoteConsole::max_chat_reply_lines;
  if (lines.size() > max_lines) {
    const std::size_t left_out = lines.size() - max_lines + 1;
    lines.resize(max_lines);
    lines.back() = fmt::format("{} more lines; tickwire-admin shows them all", left_out);
  }

  std::deque<Message> messages;
  for (const std::string& line : lines) {
    for (std::string& part : wrap_text(line, max_line_bytes)) {
      messages.push_back({.lines = {{.channel = ChatChannel::notice, .text = std::move(part)}}});
    }
  }
  return messages;
}

std::deque<Message> reply_as_pages(const std::vector<std::string>& lines, bool failed) {
  std::deque<Message> pages{{.reply = Reply{}}};
  std::size_t bytes = 0;
  for (const std::string& line : lines) {
    if (bytes > reply_page_bytes) {
      pages.push_back({.reply = Reply{}});
      bytes = 0;
    }
    pages.back().reply->lines.push_back(line.substr(0, max_reply_line_bytes));
    bytes += line.size() + reply_line_overhead_bytes;
  }
  pages.back().reply->last = true;
  pages.back().reply->failed = failed;
  return pages;
}

}  // namespace

std::optional<std::string> RemoteConsole::refusal(const tickwire::Applicant& who) const {
  if (admins_.accepts(who)) return std::nullopt;
  return "you are not an admin here; the host can pass your key to --admin";
}

bool RemoteConsole::is_admin(ClientId client) const {
  const auto connection = context_.world.connection(client);
  return connection && admins_.accepts(*connection);
}

bool RemoteConsole::on_request(ClientId client, const Request& request) {
  std::optional<std::string> command = admin_command_in(request.text);
  if (player_of(client) != nullptr && !(command && is_admin(client))) return false;

  Queue& queue = queues_[client];
  if (command && queue.commands.size() < max_queued_commands) {
    queue.commands.push_back(clean_text(*command).empty() ? "help" : std::move(*command));
  } else if (player_of(client) != nullptr) {
    context_.chat_queue.notice(client, "Not run: too many of your commands are waiting.");
  } else {
    context_.world.kick(client, command ? "too many commands are waiting"
                                        : "a client without a player can send only /admin");
  }
  return true;
}

void RemoteConsole::send_rights(const Profile& profile) {
  const ClientId client = profile.seat.client;
  const bool admin = is_admin(client);
  if (admin ? !admin_clients_.insert(client).second : admin_clients_.erase(client) == 0) return;

  context_.world.send(client, Message{.admin = admin});
  context_.chat_queue.notice(client, admin ? "You are an admin here. Type /admin for the commands."
                                           : "You are no longer an admin.");
}

void RemoteConsole::kick_former_admins() {
  for (const ClientId client : context_.world.clients_without_player()) {
    // If the client's own command removed its rights, `reply` kicks it.
    const auto queue = queues_.find(client);
    if (queue != queues_.end() && queue->second.awaits_reply) continue;
    const auto connection = context_.world.connection(client);
    if (connection && !connection->spectator && !admins_.accepts(*connection)) {
      context_.world.kick(client, no_longer_admin);
    }
  }
}

void RemoteConsole::on_leave(const Profile& profile) {
  if (profile.seat.index == 0) admin_clients_.erase(profile.seat.client);
}

void RemoteConsole::notify_admins(const std::string& text) {
  for (const std::string& part : wrap_text(text, max_line_bytes)) {
    for (const ClientId client : admin_clients_) context_.chat_queue.notice(client, part);
  }
}

void RemoteConsole::step() {
  for (auto& [client, queue] : queues_) send_unsent(client, queue);
  std::erase_if(queues_, [&](const auto& entry) {
    const auto& [client, queue] = entry;
    const bool idle = queue.commands.empty() && queue.unsent.empty() && !queue.awaits_reply;
    return idle || !context_.world.connection(client);
  });
}

std::optional<RemoteCommand> RemoteConsole::take_command() {
  auto next = queues_.upper_bound(last_served_);
  for (std::size_t seen = 0; seen < queues_.size(); ++seen, ++next) {
    if (next == queues_.end()) next = queues_.begin();
    auto& [client, queue] = *next;
    if (queue.commands.empty() || queue.awaits_reply || !queue.unsent.empty()) continue;
    if (!can_send(client)) continue;

    std::string text = std::move(queue.commands.front());
    queue.commands.pop_front();
    if (!is_admin(client)) {
      reply(client, {.text = no_longer_admin, .failed = true});
      continue;
    }
    queue.awaits_reply = true;
    last_served_ = client;
    return RemoteCommand{client, describe_sender(client), std::move(text)};
  }
  return std::nullopt;
}

void RemoteConsole::reply(ClientId client, const CommandResult& result) {
  Queue& queue = queues_[client];
  const std::vector<std::string> lines = split_lines(result.text);
  queue.awaits_reply = false;
  queue.unsent =
      player_of(client) != nullptr ? reply_as_notices(lines) : reply_as_pages(lines, result.failed);
  send_unsent(client, queue);
  if (!is_admin(client)) kick_former_admins();
}

bool RemoteConsole::can_send(ClientId client) const {
  const auto connection = context_.world.connection(client);
  return connection && connection->backlog_bytes < max_reply_backlog_bytes;
}

std::string RemoteConsole::describe_sender(ClientId client) const {
  const tickwire::ConnectionStats connection = context_.world.connection(client).value();
  const std::string origin =
      fmt::format("{}, {}", short_key(connection.key.value()), without_port(connection.address));
  const Profile* player = player_of(client);
  return player != nullptr ? fmt::format("{} ({})", player->name, origin) : origin;
}

void RemoteConsole::send_unsent(ClientId client, Queue& queue) {
  for (; !queue.unsent.empty() && can_send(client); queue.unsent.pop_front()) {
    context_.world.send(client, queue.unsent.front());
  }
}

}  // namespace cubes
