// Keeps every client's Roster up to date, at a pace that thousands of players can bear.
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

  void on_join(const Person& profile);
  void on_leave(const Person& profile);
  /// Banners wait a few ticks to gather names. This posts them now.
  void post_banners();
  void step();

 private:
  /// A banner's worth of arrivals or departures.
  struct BannerNames {
    std::vector<std::string> first_few;
    int count = 0;

    void add(const std::string& name);
    [[nodiscard]] std::string to_text(std::string_view verb) const;
  };

  struct Newcomer {
    ClientId client{};
    /// Has had every page once the pages have gone round and come back to here.
    std::int64_t done_at_cursor = 0;
  };

  void send_changes();
  void send_next_page();
  void send_scores();

  GameContext& context_;
  std::set<EntityId> changed_;
  BannerNames arrivals_;
  BannerNames departures_;

  std::deque<Newcomer> newcomers_;
  /// Runs through all ids again and again. Its low 16 bits are where the next page starts.
  std::int64_t page_cursor_ = 0;

  std::map<EntityId, Score> sent_scores_;
  EntityId score_cursor_{};
};

}  // namespace cubes
