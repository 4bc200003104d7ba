#include "net/client/endings.hpp"

#include <fmt/format.h>

namespace tickwire {

using enum Ending::Reason;

Ending told_goodbye(wire::Goodbye::Reason reason, std::string_view text) {
  const auto ending = [&](Ending::Reason why, std::string_view lead) {
    return Ending{why, fmt::format("{}{}{}", lead, text.empty() ? "" : ": ", text)};
  };

  switch (reason) {
    using Said = wire::Goodbye::Reason;
    case Said::FULL:
      return ending(full, "the server is full");
    case Said::WRONG_VERSION:
      return ending(wrong_version, "the server is of another version");
    case Said::WRONG_GAME:
      return ending(wrong_game, "the server is for another game");
    case Said::NEEDS_PASSWORD:
      return ending(needs_password, "the server needs a password");
    case Said::WRONG_PASSWORD:
      return ending(wrong_password, "the password is wrong");
    case Said::TOO_MANY_GUESSES:
      return ending(too_many_guesses, "the server has had too many wrong passwords");
    case Said::EXPIRED:
      return ending(lost, "the connection was lost, and the server no longer has your player");
    case Said::KICKED:
      return ending(kicked, "you were kicked");
    case Said::SHUTDOWN:
      return ending(shutdown, "the server stopped");
    case Said::BAD_MESSAGE:
    case Said::FELL_BEHIND:
      return ending(dropped, "the server dropped this client");
    default:
      return ending(refused, "the server refused");
  }
}

Ending never_answered(const Address& server) {
  return {no_answer,
          fmt::format("no answer from {}; check the address, that the server is running, that its "
                      "firewall lets in UDP port {}, and that neither of you is on guest Wi-Fi",
                      to_string(server), server.port)};
}

Ending fell_silent() {
  return {lost, "the connection to the server was lost"};
}

Ending sent_nonsense(std::string_view fault) {
  return {bad_server, fmt::format("the server sent {}", fault)};
}

Ending left_by_choice() {
  return {left, "you left the game"};
}

}  // namespace tickwire
