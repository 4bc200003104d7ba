// Sends joins, leaves and scores to every player's Roster, paced to scale to thousands of players.
#pragma once

#include <deque>
#include <set>
#include <string>
#include <vector>

#include "world/rules/context.hpp"

namespace cubes {

class RosterUpdates {
 public:
  explicit RosterUpdates(GameContext& context) : context_{context} {}

  void on_join(const Profile& profile);
  /// Posts the "joined" banner, once the player has their final name.
  void announce_join(const Profile& profile);
  void on_leave(const Profile& profile, bool announce);
  /// Join and leave banners normally wait a few ticks to collect names. This queues them at once.
  void post_banners();
  void step();

 private:
  /// The names for one "joined" or "left" banner.
  struct BannerNames {
    std::vector<std::string> first_few;
    int count = 0;

    void add(const std::string& name);
    [[nodiscard]] std::string to_text(std::string_view verb) const;
  };

  struct Newcomer {
    ClientId client{};
    /// The client has been sent every page once `page_cursor_` reaches this value.
    std::int64_t done_at_cursor = 0;
  };

  void send_changes();
  void send_next_page();
  void send_scores();
  void send_to_players(const Message& message);

  GameContext& context_;
  std::set<EntityId> changed_;
  BannerNames arrivals_;
  BannerNames departures_;

  std::deque<Newcomer> newcomers_;
  /// Only increases, cycling through all entity ids. Its low 16 bits are the id at which the next
  /// page of the roster starts.
  std::int64_t page_cursor_ = 0;

  std::map<EntityId, Score> sent_scores_;
  EntityId score_cursor_{};
};

}  // namespace cubes
