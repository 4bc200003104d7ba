#include "net/server/sessions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace tickwire {
namespace {

using namespace std::chrono_literals;
using Reason = wire::Goodbye::Reason;
using Kind = TransportEvent::Kind;

Token token_of(wire::Hello::Reader hello) {
  return exactly<Token>(hello.getToken());
}

// Everyone on a server may be behind one address, so an address may fill it twice over at once.
RateLimit join_limit(int max_players) {
  const int burst = 2 * max_players + 64;
  return {burst, Duration{2min} / burst};
}

// Those who are away leave their seats to others, and may still come back, so they need a bound.
int max_sessions(int max_players) {
  return 2 * max_players + 16;
}

}  // namespace

Sessions::Sessions(Parts parts, const Schedule& schedule, const ServerOptions& options)
    : hooks_{parts.hooks},
      state_{parts.state},
      transport_{parts.transport},
      schedule_{schedule},
      max_players_{options.max_players},
      joins_{join_limit(options.max_players)},
      handshakes_{parts.state.game.name, options.password, schedule.rate, parts.transport,
                  parts.platform} {}

void Sessions::handle(const TransportEvent& event) {
  switch (event.kind) {
    case Kind::connected:
      if (shutdown_) {
        send_goodbye(transport_, event.peer, *shutdown_);
      } else {
        handshakes_.challenge(event.peer);
      }
      break;
    case Kind::received:
      try {
        take_packet(event);
      } catch (const BadMessage& error) {
        object(event.peer, error.what());
      }
      break;
    case Kind::misbehaved:
      object(event.peer, event.fault);
      break;
    case Kind::closed:
      handshakes_.remove(event.peer);
      if (Session* const session = by_peer_[event.peer]) {
        disconnect(*session);
        session->end(Departure::left, std::nullopt);
      }
      break;
  }
}

void Sessions::process_handshakes() {
  handshakes_.tick();
  while (const std::optional<HandshakeQueue::Turn> turn = handshakes_.next()) {
    try {
      unpack<wire::ToServer>(*turn->packet, [&](wire::ToServer::Reader message) {
        greet(turn->peer, message.getHello());
      });
    } catch (const BadMessage& error) {
      object(turn->peer, error.what());
    }
  }
}

void Sessions::count_silence() {
  const Tick until_away = schedule_.rate.whole_ticks(away_timeout);
  const Tick until_gone = schedule_.rate.whole_ticks(away_timeout + resume_timeout);

  for (const auto& session : sessions_) {
    ++session->silent_ticks;
    if (session->silent_ticks == until_away) send_away(*session);
    if (session->silent_ticks == until_gone) session->end(Departure::timed_out, std::nullopt);
  }
}

void Sessions::sweep() {
  // By index and from the start again, since one client's leaving can doom another.
  for (bool again = true; std::exchange(again, false);) {
    for (std::size_t index = 0; index < sessions_.size();) {
      Session& session = *sessions_[index];
      if (!session.pending_disconnect) {
        ++index;
        continue;
      }

      if (session.connection) {
        // A client that fell behind or broke a rule gets its goodbye with nothing before it.
        const Departure why = session.pending_disconnect->departure;
        if (why == Departure::kicked || why == Departure::shutdown) {
          session.resend_queue.pump(transport_, session.connection->peer,
                                    session.connection->snapshots.message_window().closing_bytes());
        }
        send_goodbye(transport_, session.connection->peer,
                     session.pending_disconnect->disconnect_reason.value());
        disconnect(session);
      }
      while (!session.seats.empty()) unseat_last(session, session.pending_disconnect->departure);
      by_token_.erase(session.token);
      sessions_.erase(sessions_.begin() + static_cast<std::ptrdiff_t>(index));
      again = true;
    }
  }
}

void Sessions::shut_down(std::string_view reason) {
  shutdown_ = DisconnectReason{Reason::SHUTDOWN, std::string{reason}};
  handshakes_.refuse_all(*shutdown_);
  for (const auto& session : sessions_) session->end(Departure::shutdown, shutdown_);
}

Session* Sessions::find(ClientId id) const {
  const auto found =
      std::ranges::lower_bound(sessions_, id, {}, [](const auto& session) { return session->id; });
  return found != sessions_.end() && (*found)->id == id ? found->get() : nullptr;
}

// Coming in.

void Sessions::knock(PeerId peer, Bytes packet) {
  unpack<wire::ToServer>(packet, [&](wire::ToServer::Reader message) {
    if (!message.isHello()) throw BadMessage{"a message before the hello"};
    const auto hello = message.getHello();
    if (const std::optional<DisconnectReason> refused = handshakes_.precheck(peer, hello)) {
      return handshakes_.refuse(peer, *refused);
    }
    Session* const known = named_by(hello);
    handshakes_.enqueue(peer, hello, packet, known != nullptr && known->urgent_hellos.allow(now()));
  });
}

void Sessions::greet(PeerId peer, wire::Hello::Reader hello) {
  Session* const known = named_by(hello);
  std::optional<DisconnectReason> refused =
      handshakes_.check_proofs(peer, hello, known != nullptr ? &known->guesses : nullptr);
  if (refused) return handshakes_.refuse(peer, *refused);

  // The token travels in the clear, so it is not enough for a session that has a key.
  const std::optional<PublicKey> key = claimed_key(hello);
  if (known != nullptr && !known->pending_disconnect && known->key == key)
    return resume(*known, peer, hello);

  if (known != nullptr || hello.getResume()) {
    refused = DisconnectReason{Reason::EXPIRED, ""};
  } else {
    refused = refusal({transport_.address(peer), key}, hello.getPayload());
  }
  if (refused) return handshakes_.refuse(peer, *refused);
  open_session(peer, hello);
}

Session* Sessions::named_by(wire::Hello::Reader hello) const {
  const auto found = by_token_.find(token_of(hello));
  return found == by_token_.end() ? nullptr : found->second;
}

std::optional<DisconnectReason> Sessions::refusal(const Applicant& who,
                                                  detail::PayloadReader hello) {
  if (std::ssize(seats_in_play_) >= max_players_) {
    return DisconnectReason{Reason::FULL, fmt::format("it takes at most {}", max_players_)};
  }
  if (!who.partner_of && std::ssize(sessions_) >= max_sessions(max_players_)) {
    return DisconnectReason{Reason::FULL, "it holds places for players who may come back"};
  }
  if (const Duration wait = joins_.wait(address_prefix(who.address.ip), now()); wait > 0s) {
    return DisconnectReason{Reason::FULL,
                            fmt::format("too many have joined from your address; try again in {} s",
                                        std::chrono::ceil<std::chrono::seconds>(wait).count())};
  }
  within_size_limit(hello);
  if (auto reason = call_game([&] { return hooks_.admit(who, hello); })) {
    return DisconnectReason{Reason::REFUSED, std::move(*reason)};
  }
  return std::nullopt;
}

void Sessions::open_session(PeerId peer, wire::Hello::Reader hello) {
  // Even a field that was read before can throw, since each read counts against the reader's limit.
  const Token token = token_of(hello);
  const std::optional<PublicKey> key = claimed_key(hello);

  const std::optional<EntityId> player = state_.entities.reserve();
  if (!player) return handshakes_.refuse(peer, {Reason::FULL, "its world has no room"});

  const Tick phase = quietest_phase();
  Session& session = *sessions_.emplace_back(
      std::make_unique<Session>(ClientId{++last_client_}, token, schedule_.rate));
  by_token_[token] = &session;
  session.key = key;
  session.attempt = hello.getAttempt();
  session.snapshot_phase = phase;

  connect(session, peer, *player);
  seat(session, *player, hello.getPayload());
}

void Sessions::resume(Session& session, PeerId peer, wire::Hello::Reader hello) {
  if (hello.getAttempt() <= session.attempt) return transport_.forget(peer);
  session.attempt = hello.getAttempt();
  session.resend_queue.acknowledge(hello.getMessagesSeen());

  if (session.connection) {
    transport_.forget(session.connection->peer);
    disconnect(session);
  }
  connect(session, peer, session.seats.front().id);

  if (!std::exchange(session.away, false)) return;
  for (const Seat seat : session.seats) {
    seats_in_play_.push_back(seat);
    call_game([&] { hooks_.back(seat); });
  }
}

void Sessions::connect(Session& session, PeerId peer, EntityId player) {
  session.connection.emplace(Session::Connection{peer, SnapshotStream{schedule_}, state_.tick});
  session.address = transport_.address(peer);
  session.silent_ticks = 0;
  by_peer_[peer] = &session;
  transport_.keep(peer);

  Packer packer;
  auto welcome = packer.init<wire::ToClient>().initWelcome();
  welcome.setPlayer(static_cast<std::uint16_t>(player));
  welcome.setMessagesSeen(session.messages_seen);
  welcome.setNextMessage(session.resend_queue.rewind());
  call_game([&] { hooks_.map()(welcome.getMap()); });
  transport_.send(peer, Channel::reliable, packer.finish());
}

void Sessions::disconnect(Session& session) {
  by_peer_[session.connection->peer] = nullptr;
  session.connection.reset();
}

Tick Sessions::quietest_phase() const {
  std::vector<int> load(state_.game.tick_rate / state_.game.snapshot_rate);
  for (const auto& session : sessions_) load[session->snapshot_phase] += session->away ? 0 : 1;
  return std::ranges::min_element(load) - load.begin();
}

// Seats.

void Sessions::seat(Session& session, EntityId id, detail::PayloadReader hello) {
  const Seat seat{session.id, static_cast<int>(session.seats.size()), id};
  joins_.charge(address_prefix(session.address.ip), now());
  try {
    call_game([&] { hooks_.join(seat, hello); });
  } catch (...) {
    // A hello that fails here dooms its session, which gives back only the ids of its seats.
    state_.entities.release(id);
    throw;
  }
  session.seats.push_back(seat);
  seats_in_play_.push_back(seat);
}

void Sessions::unseat_last(Session& session, Departure why) {
  const Seat seat = session.seats.back();
  session.seats.pop_back();
  std::erase(seats_in_play_, seat);
  call_game([&] { hooks_.leave(seat, why); });
  state_.entities.release(seat.id);
}

void Sessions::add_partner(Session& session, detail::PayloadReader hello) {
  if (session.seats.size() == max_seats) return;

  std::string reason = "the server is full";
  if (!session.partner_requests.allow(now())) {
    reason = "too many tries; wait a moment";
  } else if (const std::optional<DisconnectReason> refused =
                 refusal({session.address, session.key, session.id}, hello)) {
    if (refused->reason != Reason::FULL) reason = refused->text;
  } else if (const std::optional<EntityId> id = state_.entities.reserve()) {
    return seat(session, *id, hello);
  }

  Packer packer;
  packer.init<wire::ToClient>().setPartnerRefused(reason.substr(0, max_message_bytes));
  session.send(share(packer.finish()));
}

void Sessions::send_away(Session& session) {
  // Without a word, since the client would take a disconnect for the end.
  if (session.connection) {
    transport_.forget(session.connection->peer);
    disconnect(session);
  }
  session.away = true;
  for (const Seat seat : session.seats) {
    std::erase(seats_in_play_, seat);
    state_.entities.hide(seat.id);
    hooks_.away(seat);
  }
}

// What clients send.

void Sessions::take_packet(const TransportEvent& event) {
  Session* const session = by_peer_[event.peer];
  if (session == nullptr) {
    if (event.channel == Channel::reliable) return knock(event.peer, event.bytes);

    // The pulse may be from an older client's previous connection, with the same slot and session
    // id. A goodbye would end that client's game, but after silence it dials again.
    handshakes_.remove(event.peer);
    return transport_.forget(event.peer);
  }

  if (session->pending_disconnect) return;
  session->silent_ticks = 0;
  if (event.channel == Channel::reliable) {
    unpack<wire::ToServer>(event.bytes, [&](wire::ToServer::Reader message) {
      take_reliable(*session, message, event.arrived);
    });
    return;
  }

  unpack<wire::Pulse>(event.bytes, [&](wire::Pulse::Reader pulse) {
    session->resend_queue.acknowledge(pulse.getMessagesSeen());
    session->connection->snapshots.take_pulse(pulse, event.arrived, state_.tick);
    session->loss_up = std::min(pulse.getLossUp() / full_loss, 1.0);
    session->loss_down = std::min(pulse.getLossDown() / full_loss, 1.0);
    take_commands(*session, pulse.getCopies());
  });
}

void Sessions::take_reliable(Session& session, wire::ToServer::Reader message, Time arrived) {
  if (message.isCommands()) return take_commands(session, message.getCommands());
  if (message.isHello()) throw BadMessage{"a second hello"};

  // A kind from a later version is counted, and otherwise ignored.
  ++session.messages_seen;
  if (!session.requests.allow(arrived)) throw BadMessage{"a flood of messages"};

  if (message.isRequest()) {
    const detail::PayloadReader request = within_size_limit(message.getRequest());
    call_game([&] { hooks_.hear(session.id, request); });
  } else if (message.isAddPartner()) {
    add_partner(session, message.getAddPartner());
  } else if (message.isDropPartner() && session.seats.size() > 1) {
    unseat_last(session, Departure::left);
  }
}

void Sessions::take_commands(Session& session, wire::Commands::Reader batch) {
  const std::size_t input_words = state_.game.input_words;
  read_commands(batch, input_words, session.commands.wanted(), state_.tick, arriving_);
  for (const Command& command : arriving_) {
    for (const auto& input : command.inputs) hooks_.check_inputs({input.data(), input_words});
    session.commands.push(command, state_.tick);
  }
}

void Sessions::object(PeerId peer, std::string_view fault) {
  DisconnectReason disconnect_reason{Reason::BAD_MESSAGE, fmt::format("it sent {}", fault)};
  if (Session* const session = by_peer_[peer]) {
    session->end(Departure::bad_message, std::move(disconnect_reason));
  } else {
    handshakes_.refuse(peer, disconnect_reason);
  }
}

}  // namespace tickwire
