// A Match of the dots game, with the helpers that most of the library's tests need.
#pragma once

#include <doctest/doctest.h>

#include <random>
#include <utility>

#include "net/base/inspection.hpp"
#include "net/testing/dots.hpp"
#include "net/testing/match.hpp"

using namespace std::chrono_literals;
using namespace tickwire;
using namespace dots;

namespace dots {

using Guest = testing::Guest<Dots>;

/// Controls that walk in a random direction, which changes every few ticks.
inline Client<Dots>::Controls wander(unsigned seed) {
  return [random = std::minstd_rand{seed + 1}, keys = Keys{}](int /*seat*/) mutable {
    if (random() % 4 == 0) {
      keys.dx = static_cast<std::int8_t>(random() % 3 - 1);
      keys.dy = static_cast<std::int8_t>(random() % 2 * 2 - 1);
    }
    return keys;
  };
}

/// A base class of DotMatch, so that the rules are constructed before the server.
struct WithRules {
  DotRules rules;
};

struct DotMatch : WithRules, testing::Match<Dots> {
  explicit DotMatch(const testing::MatchOptions& options = {}) : Match{rules, options} {}

  Walker& walker(const Guest& guest, int seat = 0) { return world().player(guest.client.id(seat)); }

  ClientId client_id(const Guest& guest) {
    return std::ranges::find(world().seats(), guest.client.id(), &Seat::id)->client;
  }
  ConnectionStats connection(const Guest& guest) { return *world().connection(client_id(guest)); }

  /// Empty if the guest's view equals the server's.
  std::string disagreement(Guest& guest) {
    return inspect(server).disagreement(inspect(guest.client)).value_or("");
  }

  /// Repairs every link, stops all input, and then checks that every view equals the server's.
  void check_convergence() {
    inspect(server).freeze_world();
    for (Guest& guest : guests) {
      guest.set_link("lan");
      inspect(guest.client).freeze_input();
    }
    run(4s);
    for (Guest& guest : guests) {
      if (guest.client.state() != ClientState::ended) CHECK(disagreement(guest) == "");
    }
  }
};

struct JoinedMatch : DotMatch {
  Guest& guest = join();
};

inline constexpr const char* password = "open sesame";
inline constexpr SecretKey anns_key{{1}};
inline constexpr SecretKey bobs_key{{2}};

struct PasswordMatch : DotMatch {
  explicit PasswordMatch(int max_players = 64)
      : DotMatch{{.server = {.max_players = max_players, .password = password}}} {}
};

}  // namespace dots
