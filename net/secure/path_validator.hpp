// Checks that a client receives at a new address before the server sends its traffic there.
// Otherwise a client could direct that traffic at someone else, by forging its source address.
#pragma once

#include <optional>

#include "net/auth/secrets.hpp"

namespace tickwire::secure {

class PathValidator {
 public:
  using Token = std::array<std::byte, 8>;

  /// Call for each newest datagram from a new address. Returns a token to send there, if one is
  /// due.
  std::optional<Token> challenge(const Address& from, Time now, Platform& platform) {
    if (!candidate_ || candidate_->address != from) {
      candidate_ = Candidate{.address = from, .next_challenge = now};
      platform.fill_secret(candidate_->token);
    }
    if (now < candidate_->next_challenge) return std::nullopt;
    candidate_->next_challenge = now + resend_interval;
    return candidate_->token;
  }

  /// Whether the response proves the address. It does so only once.
  bool accept(const Address& from, Bytes response) {
    const bool proved = candidate_ && candidate_->address == from &&
                        equal_in_constant_time(candidate_->token, response);
    if (proved) candidate_.reset();
    return proved;
  }

 private:
  struct Candidate {
    Address address;
    Token token{};
    Time next_challenge;
  };

  static constexpr Duration resend_interval = std::chrono::milliseconds{40};

  std::optional<Candidate> candidate_;
};

}  // namespace tickwire::secure
