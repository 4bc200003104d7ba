// Reads what players type: its limits, its commands, and who hears it.
#pragma once

#include <map>
#include <set>
#include <string>
#include <unordered_map>

#include "world/rules/admin.hpp"
#include "world/rules/context.hpp"

namespace cubes {

class Chat {
 public:
  explicit Chat(GameContext& context) : context_{context} {}

  void on_request(ClientId client, const Request& request);
  void on_join(const Person& profile);
  void on_leave(const Person& profile);
  [[nodiscard]] ChatCounts counts() const { return counts_; }

  void join_party(const Person& profile, std::string_view name);
  /// Empty for one who is in none.
  [[nodiscard]] std::string_view party_name(const Person& profile);

 private:
  /// A connection's share of the chat.
  struct RateLimitState {
    /// When every line so far will have been paid for.
    Tick refilled_at = 0;
    /// No further notice of going too fast before this.
    Tick next_warning_at = 0;

    /// How long a line may have been under way, judging by the commands that failed to come.
    Tick outage_ticks = 0;
    /// When that was last judged, and how many commands had come by then.
    Tick measured_at = 0;
    Tick commands = 0;
  };

  struct Party {
    std::string name;
    std::set<EntityId> members;
  };

  bool check_rate_limit(ClientId client);
  void update_outage(ClientId client, RateLimitState& limit) const;
  void handle_line(const Person& speaker, std::string_view text);

  void say_to_world(const Person& speaker, std::string_view text);
  void say_nearby(const Person& speaker, std::string_view text);
  void whisper(const Person& speaker, std::string_view name_and_text);
  void list_players(const Person& asker);

  void handle_party_command(const Person& speaker, std::string_view words);
  void say_to_party(const Person& speaker, std::string_view words);
  void leave_party(const Person& profile);
  void remove_membership(const Person& profile);
  void notify_party(const Party& party, const Person& subject, std::string_view change);
  Party* party_of(const Person& profile);
  std::vector<ClientId> clients_of(const Party& party);

  void notify(const Person& profile, std::string text);
  void refuse(const Person& speaker, std::string_view why);

  GameContext& context_;
  ChatCounts counts_;
  std::unordered_map<ClientId, RateLimitState> rate_limits_;
  /// Both by the key of the party's name.
  std::map<std::string, Party> parties_;
  std::map<EntityId, std::string> memberships_;
};

}  // namespace cubes
