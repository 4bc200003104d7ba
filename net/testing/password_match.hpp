// A match of dots whose server has a password.
#pragma once

#include <string>
#include <utility>

#include "net/testing/dot_match.hpp"

namespace dots {

inline constexpr const char* password = "open sesame";
inline constexpr SecretKey anns_key{{1}};
inline constexpr SecretKey bobs_key{{2}};

struct PasswordMatch : DotMatch {
  explicit PasswordMatch(int max_players = 64)
      : DotMatch{{.server = {.max_players = max_players, .password = password}}} {}

  Guest& connect_from(Machine& machine, ClientOptions options) {
    options.server = {address()};
    return guests.emplace_back(machine, options, Words{});
  }

  /// Runs until the new client plays or has been refused.
  Guest& join_from(Machine& machine, ClientOptions options) {
    Guest& guest = connect_from(machine, std::move(options));
    run_until(30s, [&] { return guest.client.state() != ClientState::connecting; });
    return guest;
  }

  Guest& join_with(ClientOptions options) {
    return join_from(network.add_machine(), std::move(options));
  }
};

}  // namespace dots
