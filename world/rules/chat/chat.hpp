// Handles chat from players: rate limits, /commands, parties, channels and who receives each line.
#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "world/rules/admin.hpp"
#include "world/rules/chat/chat_groups.hpp"
#include "world/rules/chat/ignore_lists.hpp"
#include "world/rules/context.hpp"

namespace cubes {

class Chat {
 public:
  explicit Chat(GameContext& context) : context_{context} {}

  void on_request(ClientId client, const Request& request);
  void on_join(const Profile& profile);
  void on_leave(const Profile& profile);
  [[nodiscard]] ChatCounts counts() const { return counts_; }

  void set_motd(const std::vector<std::string>& lines);
  [[nodiscard]] const std::vector<std::string>& motd() const { return motd_; }
  [[nodiscard]] Mutes& mutes() { return mutes_; }
  /// Null if the player may chat.
  [[nodiscard]] const Mute* mute_of(const Profile& profile) const;
  /// Sends a notice to the player's client, in several lines if it is long.
  void notify(const Profile& profile, std::string_view text);

  void join_party(const Profile& profile, std::string_view name);
  /// Empty if the player is in no party.
  [[nodiscard]] std::string_view party_name(const Profile& profile) const;
  /// These two use a list of names that are separated by spaces.
  void join_channels(const Profile& profile, std::string_view names);
  [[nodiscard]] std::string channel_names(const Profile& profile) const;
  /// Takes the player out of their party and their channels, without notices.
  void leave_groups(const Profile& profile);

 private:
  /// One connection's token bucket for chat lines.
  struct RateLimitState {
    /// The tick at which the bucket is full again. Each line moves it one interval later.
    Tick refilled_at = 0;
    /// The earliest tick for the next "too fast" notice.
    Tick next_warning_at = 0;

    /// How long a line may have been delayed, estimated from the number of missing commands.
    Tick outage_ticks = 0;
    /// When `outage_ticks` was last updated, and how many commands had arrived by then.
    Tick measured_at = 0;
    Tick commands = 0;
  };

  using Group = ChatGroups::Group;

  bool check_rate_limit(ClientId client);
  void update_outage(ClientId client, RateLimitState& limit) const;
  void handle_line(const Profile& speaker, std::string_view text);

  void say_to_world(const Profile& speaker, std::string_view text);
  void say_nearby(const Profile& speaker, std::string_view text);
  void whisper(const Profile& speaker, std::string_view name_and_text);
  void say_to(std::vector<ClientId> listeners, const Profile& speaker, ChatChannel channel,
              std::string_view text, std::string to = {});
  void list_players(const Profile& asker);
  void ignore(const Profile& listener, std::string_view name);
  void unignore(const Profile& listener, std::string_view name);

  void handle_party_command(const Profile& speaker, std::string_view words);
  void say_to_party(const Profile& speaker, std::string_view words);
  void leave_party(const Profile& profile);
  void notify_party(const Group& party, const Profile& subject, std::string_view change);
  [[nodiscard]] const Group* party_of(const Profile& profile) const;

  void join_channel(const Profile& profile, std::string_view typed);
  void leave_channel(const Profile& profile, std::string_view typed);
  void say_to_channel(const Profile& speaker, std::string_view typed, std::string_view text);
  void list_channels(const Profile& asker);
  /// If the player is not in the channel, tells them so and returns null.
  const Group* find_channel_or_explain(const Profile& profile, std::string_view typed);
  std::vector<ClientId> clients_of(const Group& group);

  bool refuse_if_muted(const Profile& speaker);
  void refuse_admin_command(const Profile& speaker);
  void refuse(const Profile& speaker, std::string_view why);

  GameContext& context_;
  ChatCounts counts_;
  Mutes mutes_;
  std::vector<std::string> motd_;
  std::unordered_map<ClientId, RateLimitState> rate_limits_;
  ChatGroups parties_;
  ChatGroups channels_;
  IgnoreLists ignore_lists_;
};

}  // namespace cubes
