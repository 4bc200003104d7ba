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
  explicit Chat(Stage& stage) : stage_{stage} {}

  void hear(ClientId client, const Request& request);
  void joined(const Person& person);
  void left(const Person& person);
  [[nodiscard]] ChatCounts counts() const { return counts_; }

  void join_party(const Person& person, std::string_view name);
  /// Empty for one who is in none.
  [[nodiscard]] std::string_view party_name(const Person& person);

 private:
  /// A connection's share of the chat.
  struct Allowance {
    /// When every line so far will have been paid for.
    Tick paid_at = 0;
    /// No further notice of going too fast before this.
    Tick warned_until = 0;

    /// How long a line may have been under way, judging by the commands that failed to come.
    Tick outage = 0;
    /// When that was last judged, and how many commands had come by then.
    Tick judged_at = 0;
    Tick commands = 0;
  };

  struct Party {
    std::string name;
    std::set<EntityId> members;
  };

  bool allow(ClientId client);
  void judge_outage(ClientId client, Allowance& allowance) const;
  void obey(const Person& speaker, std::string_view text);

  void say_to_world(const Person& speaker, std::string_view text);
  void say_nearby(const Person& speaker, std::string_view text);
  void whisper(const Person& speaker, std::string_view name_and_text);
  void list_players(const Person& asker);

  void party_command(const Person& speaker, std::string_view words);
  void say_to_party(const Person& speaker, std::string_view words);
  void leave_party(const Person& person);
  void forget_membership(const Person& person);
  void tell_party(const Party& party, const Person& about, std::string_view news);
  Party* party_of(const Person& person);
  std::vector<ClientId> clients_of(const Party& party);

  void tell(const Person& person, std::string text);
  void refuse(const Person& speaker, std::string_view why);

  Stage& stage_;
  ChatCounts counts_;
  std::unordered_map<ClientId, Allowance> allowances_;
  /// Both by the key of the party's name.
  std::map<std::string, Party> parties_;
  std::map<EntityId, std::string> memberships_;
};

}  // namespace cubes
