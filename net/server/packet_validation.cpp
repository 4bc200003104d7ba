// The part of Sessions that decodes and validates every packet from a client, commands included.
// A check that fails throws BadMessage, which disconnects that client and no other.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "net/platform/stack_traces.hpp"
#include "net/server/sessions.hpp"

namespace tickwire {
namespace {

using Reason = wire::Goodbye::Reason;
using Kind = TransportEvent::Kind;

detail::Viewpoint read_viewpoint(wire::Watch::Reader watch) {
  if (!watch.getFixed()) return {.followed = EntityId{watch.getFollowed()}};
  return {.place = Place{watch.getSpace(), watch.getX(), watch.getY()}};
}

DisconnectReason bad_message(std::string_view fault) {
  return {Reason::BAD_MESSAGE, fmt::format("it sent {}", fault)};
}

void reject(Session& session, std::string_view fault) {
  session.end(Departure::bad_message, bad_message(fault));
}

}  // namespace

void Sessions::handle(const TransportEvent& event) {
  switch (event.kind) {
    case Kind::answered:
      break;
    case Kind::moved:
      if (Session* const session = by_peer_[event.peer]) {
        session->address = transport_.address(event.peer);
      }
      break;
    case Kind::connected:
      if (shutdown_) {
        send_goodbye(transport_, event.peer, *shutdown_);
      } else {
        handshakes_.challenge(event.peer);
      }
      break;
    case Kind::received:
    case Kind::blob_packet:
      try {
        event.kind == Kind::received ? handle_packet(event) : handle_blob_acknowledgement(event);
      } catch (const BadMessage& error) {
        reject_peer(event.peer, error.what());
      }
      break;
    case Kind::misbehaved:
      reject_peer(event.peer, event.fault);
      break;
    case Kind::closed:
      handshakes_.remove(event.peer);
      if (Session* const session = by_peer_[event.peer]) {
        detach_connection(*session);
        session->end(Departure::left, std::nullopt);
      }
      break;
  }
}

void Sessions::handle_packet(const TransportEvent& event) {
  Session* const session = by_peer_[event.peer];
  if (session == nullptr) {
    if (event.channel == Channel::reliable) return queue_hello(event.peer, event.bytes);

    // A pulse before the hello. An older client may have sent it on its previous connection, with
    // the same ENet slot and session id. A goodbye would end that client's game, whereas silence
    // makes it reconnect.
    handshakes_.remove(event.peer);
    return transport_.forget(event.peer);
  }

  if (handle_input(event)) return;
  unpack<wire::ToServer>(event.bytes, [&](wire::ToServer::Reader message) {
    handle_message(*session, message, event.arrived);
  });
}

bool Sessions::handle_input(const TransportEvent& event) {
  Session* const session = by_peer_[event.peer];
  if (session == nullptr) return false;
  if (session->pending_disconnect) return true;
  session->silent_ticks = 0;

  [[maybe_unused]] const StackTraceGuard guard;
  bool handled = true;
  try {
    if (event.channel == Channel::unreliable) {
      unpack<wire::Pulse>(event.bytes, [&](wire::Pulse::Reader pulse) {
        handle_pulse(*session, pulse, event.arrived);
      });
    } else {
      unpack<wire::ToServer>(event.bytes, [&](wire::ToServer::Reader message) {
        handled = message.isCommands();
        if (handled) handle_commands(*session, message.getCommands());
      });
    }
  } catch (const BadMessage& error) {
    reject(*session, error.what());
  }
  return handled;
}

void Sessions::prefetch_for_input(PeerId peer, std::size_t depth) const {
  const Session* const session = by_peer_[peer];
  if (session == nullptr) return;
  if (depth == 0) return prefetch(session);
  session->prefetch_commands(depth);
  session->connection->snapshots.writer().prefetch_for_acknowledge(depth);
}

void Sessions::handle_pulse(Session& session, wire::Pulse::Reader pulse, Time arrived) const {
  session.resend_queue.acknowledge(pulse.getMessagesSeen());
  handle_commands(session, pulse.getCopies());
  session.connection->snapshots.on_pulse(pulse, session.commands.next_expected() - 1, arrived,
                                         state_.tick);
  session.connection->bodies.set_declined(pulse.getDeclinesBodies());
  session.loss_up = std::min(pulse.getLossUp() / pulse_loss_scale, 1.0);
  session.loss_down = std::min(pulse.getLossDown() / pulse_loss_scale, 1.0);
}

void Sessions::handle_message(Session& session, wire::ToServer::Reader message, Time arrived) {
  if (message.isHello()) throw BadMessage{"a second hello"};

  // A message type from a later protocol version is counted, and otherwise ignored.
  ++session.messages_seen;
  if (!session.requests.allow(arrived)) throw BadMessage{"a flood of messages"};

  if (message.isRequest()) {
    const detail::PayloadReader request = within_size_limit(message.getRequest());
    call_game([&] { hooks_.hear(session.id, request); });
  } else if (message.isAddPartner()) {
    add_partner(session, message.getAddPartner());
  } else if (message.isDropPartner() && session.seats.size() > 1) {
    remove_last_seat(session, Departure::left);
  } else if (message.isWatch() && session.spectator) {
    session.spectator->viewpoint = read_viewpoint(message.getWatch());
  }
}

// `read_commands` checks the numbering and drops duplicates, and `push` limits the backlog.
void Sessions::handle_commands(Session& session, wire::Commands::Reader batch) const {
  thread_local auto& commands = detail::new_for_thread<std::vector<Command>>();
  read_commands(batch, state_.game.input_words, session.commands.next_expected(), state_.tick,
                commands);
  for (const Command& command : commands) {
    if (session.seats.empty()) throw BadMessage{"commands without a player"};
    session.commands.push(command, state_.tick);
    ++session.unchecked_commands;
  }
}

void Sessions::check_commands() {
  for_each([this](Session& session) {
    if (session.pending_disconnect) return;
    try {
      for (const auto& queued : session.commands.queued().last(session.unchecked_commands)) {
        for (const auto& input : queued.command.inputs) {
          hooks_.check_inputs({input.data(), state_.game.input_words});
        }
      }
      session.unchecked_commands = 0;
    } catch (const BadMessage& error) {
      reject(session, error.what());
    } catch (const kj::Exception&) {
      reject(session, malformed_message);
    }
  });
}

void Sessions::handle_blob_acknowledgement(const TransportEvent& event) {
  Session* const session = by_peer_[event.peer];
  if (session == nullptr || !session->blobs) return;
  unpack<wire::BlobAck>(event.bytes, [&](wire::BlobAck::Reader ack) {
    session->blobs->on_acknowledgement(ack, event.arrived);
  });
}

void Sessions::reject_peer(PeerId peer, std::string_view fault) {
  if (Session* const session = by_peer_[peer]) {
    reject(*session, fault);
  } else {
    handshakes_.refuse(peer, bad_message(fault));
  }
}

}  // namespace tickwire
