#include "session/doorway.hpp"

#include <fmt/core.h>

namespace tickwire {

using Reason = wire::Goodbye::Reason;

void Doorway::challenge(PeerId peer, Tick deadline) {
  Visitor& visitor = waiting_[peer];
  visitor.deadline = deadline;
  platform_.fill_secret(visitor.nonce);

  Packer packer;
  packer.init<wire::ToClient>().initChallenge().setNonce(to_kj(visitor.nonce));
  transport_.send(peer, Channel::reliable, packer.finish());
}

std::optional<Farewell> Doorway::examine(PeerId peer, wire::Hello::Reader hello) {
  const Visitor visitor = waiting_.at(peer);
  waiting_.erase(peer);

  // First, since another version may mean something else by the rest.
  if (hello.getVersion() != wire::PROTOCOL_VERSION) {
    return Farewell{Reason::WRONG_VERSION,
                    fmt::format("it speaks protocol version {}, and this client {}",
                                wire::PROTOCOL_VERSION, hello.getVersion())};
  }
  if (std::string_view{hello.getGame().cStr(), hello.getGame().size()} != game_name_) {
    return Farewell{Reason::WRONG_GAME, fmt::format("it runs {}", game_name_)};
  }
  if (hello.getNonce() != to_kj(visitor.nonce) || hello.getToken().size() != token_bytes) {
    return Farewell{Reason::BAD_MESSAGE, "it did not answer the challenge"};
  }
  return std::nullopt;
}

void Doorway::expire(Tick now) {
  std::erase_if(waiting_, [&](const auto& entry) {
    const auto& [peer, visitor] = entry;
    if (now < visitor.deadline) return false;
    transport_.forget(peer);
    return true;
  });
}

void Doorway::turn_away_all(const Farewell& farewell) {
  for (const auto& [peer, visitor] : waiting_) say_goodbye(transport_, peer, farewell);
  waiting_.clear();
}

}  // namespace tickwire
