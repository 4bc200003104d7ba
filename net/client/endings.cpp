#include "net/client/endings.hpp"

#include <fmt/format.h>

namespace tickwire {

using enum Ending::Reason;

Ending ending_from_goodbye(wire::Goodbye::Reason reason, std::string_view text) {
  const auto ending = [&](Ending::Reason why, std::string_view lead) {
    return Ending{why, fmt::format("{}{}{}", lead, text.empty() ? "" : ": ", text)};
  };

  switch (reason) {
    using WireReason = wire::Goodbye::Reason;
    case WireReason::FULL:
      return ending(full, "the server is full");
    case WireReason::WRONG_VERSION:
      return ending(wrong_version, "the server runs a different version");
    case WireReason::WRONG_GAME:
      return ending(wrong_game, "the server is for another game");
    case WireReason::NEEDS_PASSWORD:
      return ending(needs_password, "the server needs a password");
    case WireReason::WRONG_PASSWORD:
      return ending(wrong_password, "the password is wrong");
    case WireReason::TOO_MANY_GUESSES:
      return ending(too_many_guesses, "the server has had too many wrong passwords");
    case WireReason::EXPIRED:
      return ending(lost, "the connection was lost, and the server no longer has your player");
    case WireReason::KICKED:
      return ending(kicked, "you were kicked");
    case WireReason::SHUTDOWN:
      return ending(shutdown, "the server stopped");
    case WireReason::BAD_MESSAGE:
    case WireReason::FELL_BEHIND:
      return ending(dropped, "the server dropped this client");
    default:
      return ending(refused, "the server refused");
  }
}

Ending ending_no_answer(const Address& server) {
  return {no_answer,
          fmt::format("no answer from {}; check the address, that the server is running, that its "
                      "firewall lets in UDP port {}, and that neither of you is on guest Wi-Fi",
                      to_string(server), server.port)};
}

Ending ending_encryption_blocked(const Address& server) {
  return {no_answer,
          fmt::format("{} offers encryption, but no encrypted reply has arrived; something on the "
                      "network may be blocking or altering the connection",
                      to_string(server))};
}

Ending ending_not_encrypted() {
  return {not_encrypted,
          "the server does not support encryption; it runs an older version, or is a false server"};
}

Ending ending_unencrypted_password() {
  return {unencrypted_password, "the server wants the password, but does not support encryption"};
}

Ending ending_wrong_server_key(std::string_view expected, std::string_view actual) {
  return {wrong_server_key,
          fmt::format("the server's fingerprint is {}, and not {}; it is another server, or it has "
                      "a new key",
                      actual, expected)};
}

Ending ending_server_replaced() {
  return {lost, "the connection was lost, and a server with another key now answers there"};
}

Ending ending_connection_lost() {
  return {lost, "the connection to the server was lost"};
}

Ending ending_bad_server(std::string_view fault) {
  return {bad_server, fmt::format("the server sent {}", fault)};
}

Ending ending_left() {
  return {left, "you left the game"};
}

}  // namespace tickwire
