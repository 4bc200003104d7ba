// Gives a player whose client crashed their name and score back when they join again.
//
// The server cannot tell a crashed client from a live one at once. So a player who joins with the
// key and the name of an earlier session plays under a numbered name, and is neither announced nor
// saved, until that session either sends a packet or has been silent for a second.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "world/rules/players/lost_players.hpp"

namespace cubes {

struct Systems;

class Rejoins {
 public:
  explicit Rejoins(Systems& systems) : systems_{systems} {}

  /// Returns true if the player may be rejoining. `step` then completes the join.
  bool on_join(const Profile& profile, const Hello& hello);
  /// Returns whether the departure should be announced.
  bool on_leave(const Profile& profile, tickwire::Departure why);
  /// Keeps a chat line until its speaker has a final name. Returns false if they already have one.
  bool hold(ClientId client, const Request& request);
  void step();

  void reset_scores() { lost_players_.reset_scores(); }

 private:
  /// A key, and the `name_key` of the name that its client asked for.
  using Claim = std::pair<PlayerKey, std::string>;

  struct EarlierSession {
    Seat seat;
    /// As of the previous step.
    std::optional<tickwire::Duration> silence;
  };

  struct PendingJoin {
    Seat seat;
    Hello hello;
    /// Those that have sent nothing since the player joined.
    std::vector<EarlierSession> earlier_sessions;
    std::vector<Request> held_requests;
  };

  [[nodiscard]] std::vector<EarlierSession> find_earlier_sessions(const Profile& profile,
                                                                  const Claim& claim) const;
  /// Returns true once the join can be completed.
  bool check_earlier_sessions(PendingJoin& join);
  void replace_session(ClientId client);
  void remember(const Profile& profile);
  void forget_claim(const Profile& profile);
  void complete(const PendingJoin& join);
  void rename(Profile& profile, const std::string& name, const Hello& hello);

  Systems& systems_;
  /// Players who have a key. One who has been replaced is in neither of these.
  std::map<EntityId, std::string> requested_names_;
  std::set<std::pair<Claim, EntityId>> claims_;
  std::map<EntityId, PendingJoin> pending_;
  LostPlayers lost_players_;
};

}  // namespace cubes
