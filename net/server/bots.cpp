// The part of Sessions that adds bots: players whose session has no connection.
#include <algorithm>
#include <utility>

#include "net/server/sessions.hpp"

namespace tickwire {

// A hook may be reading `seats_in_play_` now, so the bot joins on the next tick.
std::optional<Seat> Sessions::add_bot(const detail::PayloadWriter& hello) {
  if (shutdown_ || full()) return std::nullopt;
  SharedPacket packed_hello = pack_payload(hello);
  const std::optional<EntityId> id = state_.entities.reserve();
  if (!id) return std::nullopt;

  Session& session = add_session(Session::Role::bot, {});
  session.bot = std::make_unique<Session::Bot>();
  joining_bots_.push_back({{session.id, 0, *id}, std::move(packed_hello)});
  return joining_bots_.back().seat;
}

void Sessions::join_bots() {
  for (; !joining_bots_.empty(); joining_bots_.pop_front()) {
    const JoiningBot& bot = joining_bots_.front();
    unpack<capnp::AnyPointer>(*bot.hello, [&](detail::PayloadReader hello) {
      add_seat(*find(bot.seat.client), bot.seat.id, hello);
    });
  }
}

}  // namespace tickwire
