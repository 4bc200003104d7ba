// The part of Sessions that admits clients and their partners. A hello opens a session, resumes one
// or is refused. HandshakeQueue checks its version, password and key.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "net/server/sessions.hpp"

namespace tickwire {
namespace {

using namespace std::chrono_literals;
using Reason = wire::Goodbye::Reason;
using Role = Session::Role;

// Players who are away do not count towards `max_players`, so sessions need a limit of their own.
int max_sessions(int max_present) {
  return 2 * max_present + 16;
}

constexpr int max_sessions_without_player = 64;

Role role_of(wire::Hello::Reader hello) {
  if (hello.getSpectate()) return Role::spectator;
  return hello.getWithoutPlayer() ? Role::without_player : Role::player;
}

}  // namespace

void Sessions::queue_hello(PeerId peer, Bytes packet) {
  unpack<wire::ToServer>(packet, [&](wire::ToServer::Reader message) {
    if (!message.isHello()) throw BadMessage{"a message before the hello"};
    const auto hello = message.getHello();
    if (const std::optional<DisconnectReason> refused = handshakes_.precheck(peer, hello)) {
      return handshakes_.refuse(peer, *refused);
    }
    Session* const existing = find_by_token(hello);
    handshakes_.enqueue(peer, hello, packet,
                        existing != nullptr && existing->urgent_hellos.allow(now()));
  });
}

void Sessions::process_handshakes() {
  handshakes_.tick();
  while (std::optional<QueuedHello> queued = handshakes_.pop()) {
    try {
      unpack<wire::ToServer>(*queued->packet, [&](wire::ToServer::Reader message) {
        handle_hello(*queued, message.getHello());
      });
    } catch (const BadMessage& error) {
      reject_peer(queued->peer, error.what());
    }
  }
}

void Sessions::handle_hello(QueuedHello& queued, wire::Hello::Reader hello) {
  const PeerId peer = queued.peer;
  const Protocol protocol = transport_.protocol(peer);
  Session* const existing = find_by_token(hello);
  std::optional<DisconnectReason> refused =
      handshakes_.check_proofs(queued, hello, existing != nullptr ? &existing->guesses : nullptr);
  if (refused) return handshakes_.refuse(peer, *refused);

  // Protocol 1 sends the token unencrypted, so a resume also requires the session's key. A session
  // never changes its protocol.
  const Applicant who{.address = transport_.address(peer),
                      .key = claimed_key(hello),
                      .encrypted = protocol == Protocol::encrypted};
  if (existing != nullptr && !existing->pending_disconnect && existing->key == who.key &&
      existing->protocol == protocol) {
    return resume(*existing, queued, hello);
  }

  if (existing != nullptr || hello.getResume()) {
    refused = DisconnectReason{Reason::EXPIRED, ""};
  } else if (role_of(hello) == Role::spectator) {
    refused = check_spectator_admission(who, hello.getPayload());
  } else if (role_of(hello) == Role::without_player) {
    refused = check_admission_without_player(who, hello.getPayload());
  } else {
    refused = check_admission(who, hello.getPayload());
  }
  if (refused) return handshakes_.refuse(peer, *refused);
  open_session(queued, hello);
}

Session* Sessions::find_by_token(wire::Hello::Reader hello) const {
  const auto found = by_token_.find(hash_token(hello));
  return found == by_token_.end() ? nullptr : found->second;
}

std::optional<DisconnectReason> Sessions::check_admission(const Applicant& who,
                                                          detail::PayloadReader hello) {
  DisconnectReason no_room{Reason::FULL, fmt::format("its player limit is {}", max_players_)};
  if (full()) return no_room;
  if (!who.partner_of && count(Role::player) >= max_sessions(max_players_)) {
    return DisconnectReason{Reason::FULL, "it holds places for players who may come back"};
  }
  if (auto refused = check_join_rate(who)) return refused;
  within_size_limit(hello);
  if (auto reason = call_game([&] { return hooks_.admit(who, hello); })) {
    return DisconnectReason{Reason::REFUSED, std::move(*reason)};
  }
  // The hook may have added a bot.
  return full() ? std::optional{no_room} : std::nullopt;
}

std::optional<DisconnectReason> Sessions::check_admission_without_player(
    const Applicant& who, detail::PayloadReader hello) {
  within_size_limit(hello);
  if (auto reason = call_game([&] { return hooks_.admit_without_player(who, hello); })) {
    return DisconnectReason{Reason::REFUSED, std::move(*reason)};
  }
  if (count(Role::without_player) >= max_sessions_without_player) {
    return DisconnectReason{Reason::FULL, "it has too many clients without a player"};
  }
  return std::nullopt;
}

std::optional<DisconnectReason> Sessions::check_spectator_admission(const Applicant& who,
                                                                    detail::PayloadReader hello) {
  if (max_spectators_ == 0) return DisconnectReason{Reason::REFUSED, "it allows no spectators"};
  if (count(Role::spectator, false) >= max_spectators_ ||
      count(Role::spectator) >= max_sessions(max_spectators_)) {
    return DisconnectReason{Reason::FULL,
                            fmt::format("its spectator limit is {}", max_spectators_)};
  }
  if (auto refused = check_join_rate(who)) return refused;
  within_size_limit(hello);
  if (auto reason = call_game([&] { return hooks_.admit_spectator(who, hello); })) {
    return DisconnectReason{Reason::REFUSED, std::move(*reason)};
  }
  return std::nullopt;
}

std::optional<DisconnectReason> Sessions::check_join_rate(const Applicant& who) const {
  const Duration wait = join_limits_.wait(address_prefix(who.address.ip), now());
  if (wait == 0s) return std::nullopt;
  return DisconnectReason{Reason::FULL,
                          fmt::format("too many have joined from your address; try again in {} s",
                                      std::chrono::ceil<std::chrono::seconds>(wait).count())};
}

Session& Sessions::add_session(Role role, const TokenHash& token) {
  // Spectators' view changes only in phase 0.
  const Tick phase = role == Role::spectator ? 0 : least_loaded_phase();
  Session& session = *sessions_.emplace_back(
      std::make_unique<Session>(ClientId{++last_client_}, token, schedule_.rate));
  session.role = role;
  session.snapshot_phase = phase;
  return session;
}

void Sessions::open_session(const QueuedHello& queued, wire::Hello::Reader hello) {
  // Read before any state changes. Each read counts against Cap'n Proto's traversal limit, so even
  // a field that was read before can throw.
  const TokenHash token = hash_token(hello);
  const std::optional<PublicKey> key = claimed_key(hello);

  const Role role = role_of(hello);
  const bool has_player = role == Role::player;
  const std::optional<EntityId> player = has_player ? state_.entities.reserve() : EntityId{};
  if (!player) return handshakes_.refuse(queued.peer, {Reason::FULL, "its world has no room"});

  Session& session = add_session(role, token);
  by_token_[token] = &session;
  session.key = key;
  session.protocol = transport_.protocol(queued.peer);
  session.attempt = hello.getAttempt();
  session.takes_details = hello.getTakesDetails();
  session.takes_blobs = hello.getTakesBlobs() && session.protocol == Protocol::encrypted;
  if (role == Role::spectator) session.spectator = std::make_unique<Session::Spectator>();

  attach_connection(session, queued, *player);
  if (role != Role::without_player) join_limits_.charge(address_prefix(session.address.ip), now());
  if (has_player) add_seat(session, *player, hello.getPayload());
  if (session.spectator) {
    call_game([&] { hooks_.join_spectator(session.id, hello.getPayload()); });
    session.spectator->joined = true;
  }
}

void Sessions::resume(Session& session, const QueuedHello& queued, wire::Hello::Reader hello) {
  if (hello.getAttempt() <= session.attempt) return transport_.forget(queued.peer);
  session.attempt = hello.getAttempt();
  session.resend_queue.acknowledge(hello.getMessagesSeen());

  if (session.connection) {
    transport_.forget(session.connection->peer);
    detach_connection(session);
  }
  attach_connection(session, queued, session.seats.empty() ? EntityId{} : session.seats.front().id);

  if (!std::exchange(session.away, false)) return;
  for (const Seat seat : session.seats) {
    seats_in_play_.push_back(seat);
    call_game([&] { hooks_.back(seat); });
  }
}

void Sessions::attach_connection(Session& session, const QueuedHello& queued, EntityId player) {
  const PeerId peer = queued.peer;
  session.connection.emplace(
      Session::Connection{peer, SnapshotStream{schedule_, session.protocol}, state_.tick});
  session.address = transport_.address(peer);
  session.silent_ticks = 0;
  by_peer_[peer] = &session;
  transport_.mark_established(peer);

  Packer packer;
  auto welcome = packer.init<wire::ToClient>().initWelcome();
  welcome.setPlayer(static_cast<std::uint16_t>(player));
  welcome.setMessagesSeen(session.messages_seen);
  welcome.setNextMessage(session.resend_queue.rewind());
  if (session.spectator) welcome.setDelayTicks(static_cast<std::uint16_t>(spectating_.delay()));
  if (queued.password && queued.password->server_proof()) {
    welcome.setPasswordProof(to_kj(bytes_of(*queued.password->server_proof())));
  }
  if (session.spectator && spectating_.view().map) {
    copy_payload(spectating_.view().map, welcome.getMap());
  } else {
    call_game([&] { hooks_.map()(welcome.getMap()); });
  }
  transport_.send(peer, Channel::reliable, packer.finish());
}

Tick Sessions::least_loaded_phase() const {
  std::vector<int> load(state_.game.tick_rate / state_.game.snapshot_rate);
  for (const auto& session : sessions_) load[session->snapshot_phase] += session->away ? 0 : 1;
  return std::ranges::min_element(load) - load.begin();
}

void Sessions::add_seat(Session& session, EntityId id, detail::PayloadReader hello) {
  const Seat seat{session.id, static_cast<int>(session.seats.size()), id};
  try {
    player_joining_ = !session.bot;
    KJ_DEFER(player_joining_ = false);
    call_game([&] { hooks_.join(seat, hello); });
  } catch (...) {
    // The seat is not in `session.seats` yet, so removing the session would not release its id.
    state_.remove_entity(id);
    throw;
  }
  session.seats.push_back(seat);
  seats_in_play_.push_back(seat);
  ++players_joined_;
}

void Sessions::add_partner(Session& session, detail::PayloadReader hello) {
  if (session.seats.empty() || session.seats.size() == max_seats) return;

  const Applicant who{session.address, session.key, session.id,
                      session.protocol == Protocol::encrypted};
  std::string reason = "the server is full";
  if (!session.partner_requests.allow(now())) {
    reason = "too many tries; wait a moment";
  } else if (const std::optional<DisconnectReason> refused = check_admission(who, hello)) {
    if (refused->reason != Reason::FULL) reason = refused->text;
  } else if (const std::optional<EntityId> id = state_.entities.reserve()) {
    join_limits_.charge(address_prefix(session.address.ip), now());
    return add_seat(session, *id, hello);
  }

  Packer packer;
  packer.init<wire::ToClient>().setPartnerRefused(reason.substr(0, max_message_bytes));
  session.send(share(packer.finish()));
}

}  // namespace tickwire
