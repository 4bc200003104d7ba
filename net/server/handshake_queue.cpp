#include "net/server/handshake_queue.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace tickwire {
namespace {

using namespace std::chrono_literals;
using Reason = wire::Goodbye::Reason;

constexpr Duration hello_timeout = 10s;
// Much shorter than the silence after which a client opens another connection.
constexpr Duration queued_keepalive_interval = 500ms;
// The work budget. A hello costs one unit, and so does each proof to verify and each CPace share.
constexpr int work_per_second = 1200;

std::uint64_t& count_of(RefusalCounts& counts, Reason reason) {
  switch (reason) {
    case Reason::FULL:
      return counts.full;
    case Reason::WRONG_VERSION:
      return counts.wrong_version;
    case Reason::WRONG_GAME:
      return counts.wrong_game;
    case Reason::NEEDS_PASSWORD:
      return counts.needs_password;
    case Reason::WRONG_PASSWORD:
      return counts.wrong_password;
    case Reason::TOO_MANY_GUESSES:
      return counts.too_many_guesses;
    case Reason::EXPIRED:
      return counts.expired;
    case Reason::REFUSED:
      return counts.by_game;
    default:
      return counts.bad_message;
  }
}

}  // namespace

HandshakeQueue::HandshakeQueue(const detail::GameInfo& game, const ServerOptions& options,
                               TickRate rate, Transport& transport, Platform& platform)
    : game_name_{game.name},
      layout_{game},
      rate_{rate},
      transport_{transport},
      platform_{platform},
      require_encryption_{options.require_encryption} {
  set_password(options.password);
}

void HandshakeQueue::set_password(std::string_view password) {
  if (password.empty()) {
    password_.reset();
  } else {
    password_ = ServerPassword{password, platform_};
  }
}

ChannelBinding HandshakeQueue::binding_of(PeerId peer) const {
  const std::optional<secure::HandshakeInfo> handshake = transport_.handshake(peer);
  return handshake ? ChannelBinding{handshake->hash} : std::nullopt;
}

// An encrypted session's token is secret, and so is enough to resume.
bool HandshakeQueue::must_prove_password(PeerId peer, wire::Hello::Reader hello) const {
  return transport_.protocol(peer) == Protocol::plain || !hello.getResume();
}

void HandshakeQueue::challenge(PeerId peer) {
  remove(peer);
  pending_peers_[peer] = {};
  if (password_ && transport_.protocol(peer) == Protocol::encrypted) {
    push({.peer = peer, .work = 1}, false);
  } else {
    send_challenge(peer);
  }
}

void HandshakeQueue::send_challenge(PeerId peer) {
  PendingPeer& pending = pending_peers_[peer];
  const ChannelBinding binding = binding_of(peer);

  Packer packer;
  auto challenge = packer.init<wire::ToClient>().initChallenge();
  challenge.setLayoutHash(layout_.hash());
  if (!binding) {
    pending.nonce = make_nonce(platform_);
    challenge.setNonce(to_kj(pending.nonce));
  }
  // A client that will be refused is not asked to prove the password.
  if (password_ && (binding || !require_encryption_)) {
    pending.password = password_->new_verifier(binding, platform_);
    challenge.setPasswordShare(to_kj(bytes_of(pending.password->share())));
  }
  transport_.send(peer, Channel::reliable, packer.finish());
}

std::optional<DisconnectReason> HandshakeQueue::precheck(PeerId peer,
                                                         wire::Hello::Reader hello) const {
  const PendingPeer& pending = pending_peers_.at(peer);
  if (pending.queue_position) throw BadMessage{"a second hello"};

  // Checked first, since the other fields may mean something else in another version.
  const Protocol protocol = transport_.protocol(peer);
  if (hello.getVersion() != static_cast<int>(protocol)) {
    return DisconnectReason{Reason::WRONG_VERSION,
                            fmt::format("it speaks protocol version {}, and this client {}",
                                        static_cast<int>(protocol), hello.getVersion())};
  }
  if (std::string_view{hello.getGame().cStr(), hello.getGame().size()} != game_name_) {
    return DisconnectReason{Reason::WRONG_GAME, fmt::format("it runs {}", game_name_)};
  }
  if (protocol == Protocol::plain &&
      (require_encryption_ || hello.getWithoutPlayer() || hello.getSpectate())) {
    return DisconnectReason{Reason::WRONG_VERSION,
                            "it requires encryption; update your game to join"};
  }
  if (!equal_in_constant_time(bytes_of(hello.getNonce()), pending.nonce) ||
      hello.getToken().size() != token_bytes) {
    return DisconnectReason{Reason::BAD_MESSAGE, "it did not answer the challenge"};
  }
  if (hello.hasLayout()) {
    if (std::optional<std::string> difference =
            layout_.difference(bytes_of(hello.getLayout()), "on the server", "on the client")) {
      return DisconnectReason{Reason::WRONG_VERSION, std::move(*difference)};
    }
  }
  if (pending.password && must_prove_password(peer, hello) && !hello.hasPasswordProof()) {
    return DisconnectReason{Reason::NEEDS_PASSWORD, ""};
  }
  return std::nullopt;
}

void HandshakeQueue::enqueue(PeerId peer, wire::Hello::Reader hello, Bytes packet, bool urgent) {
  PendingPeer& pending = pending_peers_.at(peer);
  if (!must_prove_password(peer, hello)) pending.password.reset();
  const int work = 1 + (pending.password ? 1 : 0) + (hello.hasPublicKey() ? 1 : 0);
  push({peer, share(packet), work, std::move(pending.password)}, urgent);
}

void HandshakeQueue::push(QueuedHello queued, bool urgent) {
  PendingPeer& pending = pending_peers_.at(queued.peer);
  pending.ticks_waited = 0;

  Round round = 0;
  if (!urgent) {
    Round& last = last_rounds_[address_prefix(transport_.address(queued.peer).ip)];
    round = last = std::max(last, round_) + 1;
  }
  pending.queue_position = queue_.emplace(round, std::move(queued));
}

void HandshakeQueue::tick() {
  work_left_ = std::min(work_left_, 0) + work_per_second / rate_.per_second();
  std::erase_if(last_rounds_,
                [this](const auto& last) { return queue_.empty() || last.second <= round_; });

  const Tick timeout_ticks = rate_.whole_ticks(hello_timeout);
  const Tick keepalive_ticks = rate_.whole_ticks(queued_keepalive_interval);

  for (auto entry = pending_peers_.begin(); entry != pending_peers_.end();) {
    auto& [peer, pending] = *entry++;
    ++pending.ticks_waited;
    if (pending.queue_position) {
      if (pending.ticks_waited % keepalive_ticks == 0) send_keepalive(peer);
    } else if (pending.ticks_waited >= timeout_ticks) {
      transport_.forget(peer);
      remove(peer);
    }
  }
}

void HandshakeQueue::send_keepalive(PeerId peer) {
  if (transport_.unacknowledged_bytes(peer) > 0) return;
  Packer packer;
  packer.init<wire::ToClient>().setHelloQueued();
  transport_.send(peer, Channel::reliable, packer.finish());
}

std::optional<HandshakeQueue::QueuedHello> HandshakeQueue::pop() {
  while (!queue_.empty() && work_left_ > 0) {
    round_ = std::max(round_, queue_.begin()->first);
    QueuedHello queued = std::move(queue_.begin()->second);
    work_left_ -= queued.work;
    remove(queued.peer);
    if (queued.packet) return queued;
    send_challenge(queued.peer);
  }
  return std::nullopt;
}

std::optional<DisconnectReason> HandshakeQueue::check_proofs(QueuedHello& queued,
                                                             wire::Hello::Reader hello,
                                                             RateLimit* session_guesses) {
  if (queued.password) {
    const Ip& from = transport_.address(queued.peer).ip;
    if (auto refused = check_password(*queued.password, from, hello, session_guesses))
      return refused;
  }
  const std::optional<PublicKey> key = claimed_key(hello);
  if (key && !signed_by(*key, hello, binding_of(queued.peer))) {
    throw BadMessage{"a key that it did not prove"};
  }
  return std::nullopt;
}

std::optional<DisconnectReason> HandshakeQueue::check_password(PasswordVerifier& verifier,
                                                               const Ip& from,
                                                               wire::Hello::Reader hello,
                                                               RateLimit* session_guesses) {
  const Time now = platform_.now();
  const Duration wait = guess_limits_.wait(from, now);
  const bool session_may_guess = session_guesses != nullptr && session_guesses->wait(now) == 0s;
  if (wait > 0s && !session_may_guess) {
    const auto seconds = std::chrono::ceil<std::chrono::seconds>(wait);
    return DisconnectReason{Reason::TOO_MANY_GUESSES,
                            fmt::format("try again in {} s", seconds.count())};
  }

  if (verifier.verify(hello)) {
    guess_limits_.record_success(from);
    return std::nullopt;
  }
  if (wait > 0s) {
    session_guesses->allow(now);
  } else {
    guess_limits_.record_failure(from, now);
  }
  return DisconnectReason{Reason::WRONG_PASSWORD, ""};
}

void HandshakeQueue::remove(PeerId peer) {
  const auto pending = pending_peers_.extract(peer);
  if (pending && pending.mapped().queue_position) queue_.erase(*pending.mapped().queue_position);
}

void HandshakeQueue::refuse(PeerId peer, const DisconnectReason& disconnect_reason) {
  remove(peer);
  ++count_of(refusals_, disconnect_reason.reason);
  send_goodbye(transport_, peer, disconnect_reason);
}

void HandshakeQueue::refuse_all(const DisconnectReason& disconnect_reason) {
  for (const auto& [peer, pending] : pending_peers_)
    send_goodbye(transport_, peer, disconnect_reason);
  pending_peers_.clear();
  queue_.clear();
}

}  // namespace tickwire
