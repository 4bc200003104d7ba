#include "net/client/client_session.hpp"

#include <algorithm>
#include <utility>

#include "net/base/sanitize.hpp"
#include "net/client/endings.hpp"

namespace tickwire {
namespace {

using namespace std::chrono_literals;
using Kind = TransportEvent::Kind;

constexpr Duration first_answer_timeout = 5s;
constexpr Duration join_timeout = 30s;
constexpr Duration reconnect_interval = 2s;
// Most servers answer within this time, and are then spared a second connection.
constexpr Duration protocol_1_delay = 200ms;
constexpr Duration attempt_timeout = 3 * reconnect_interval - 100ms;
// A longer gap between updates means that this process was suspended, which is not silence.
constexpr Duration max_counted_gap = 250ms;
constexpr std::size_t request_window_bytes = 8192;
constexpr std::size_t max_addresses = 4;
// More than `request_window_bytes` plus two seconds of the largest commands.
constexpr std::size_t max_unacknowledged_bytes = 40 << 10;

std::vector<Address> limit_addresses(std::vector<Address> addresses) {
  if (addresses.empty()) throw UsageError{"no server address was given"};
  addresses.resize(std::min(addresses.size(), max_addresses));
  return addresses;
}

}  // namespace

ClientSession::ClientSession(const detail::GameInfo& game, const ClientOptions& options,
                             Socket& socket, Platform& platform, Listener& listener)
    : game_name_{game.name},
      layout_{game},
      server_{limit_addresses(options.server)},
      without_player_{options.without_player},
      spectate_{options.spectate},
      prover_{options.password, options.key, platform},
      trust_{options, prover_.has_password()},
      platform_{platform},
      listener_{listener},
      transport_{make_transport(socket, platform, {.peers = 2 + 6 * server_.size()})},
      last_receive_{platform.now()} {
  if (options.encryption == Encryption::off) protocol_ = Protocol::plain;
  start_attempts();
}

ClientSession::~ClientSession() {
  if (!ending_) end(ending_left());
}

void ClientSession::receive() {
  const Time now = platform_.now();
  const Duration elapsed = std::min(now - std::exchange(last_receive_, now), max_counted_gap);
  silence_ += elapsed;
  for (Attempt& attempt : attempts_) attempt.silence += elapsed;

  transport_->receive([this](const TransportEvent& event) {
    try {
      if (!ending_) handle(event);
    } catch (const BadMessage& error) {
      end(ending_bad_server(error.what()));
    }
  });
  if (!ending_) check_timeouts();
}

void ClientSession::flush() {
  if (active_) resend_queue_.send_pending(*transport_, *active_, request_window_bytes);
  transport_->flush();
}

void ClientSession::flush_attempts() {
  if (!attempts_.empty()) transport_->flush_except(active_);
}

void ClientSession::send(Channel channel, Bytes packet) {
  if (active_) transport_->send(*active_, channel, packet);
}

void ClientSession::send_blob_packet(Bytes packet) {
  if (active_) transport_->send_blob_packet(*active_, packet);
}

bool ClientSession::send_buffer_full() const {
  return active_ && transport_->unacknowledged_bytes(*active_) > max_unacknowledged_bytes;
}

bool ClientSession::send_numbered(Bytes packet) {
  return !ending_ && requests_.allow(platform_.now()) && resend_queue_.push(share(packet));
}

void ClientSession::leave() {
  if (ending_) return;
  if (active_) {
    resend_queue_.send_pending(*transport_, *active_, SIZE_MAX);
    transport_->close(*std::exchange(active_, std::nullopt), 0);
  }
  end(ending_left());
}

void ClientSession::handle(const TransportEvent& event) {
  if (event.kind == Kind::misbehaved) throw BadMessage{std::string{event.fault}};
  if (event.kind == Kind::closed) return handle_closed(event.peer, event.code);

  answered_ = true;
  if (Attempt* const attempt = find_attempt(event.peer)) attempt->silence = {};
  if (event.peer == active_) {
    silence_ = {};
    // An attempt that has sent its hello is kept, since the server may already have switched to it.
    abandon_attempts([](const Attempt& attempt) { return !attempt.hello_sent; });
  }
  if (event.kind == Kind::answered) handle_answer(event.peer);
  if (event.kind == Kind::blob_packet && event.peer == active_) {
    unpack<wire::BlobChunk>(event.bytes, [&](wire::BlobChunk::Reader chunk) {
      listener_.on_blob_chunk(chunk, event.arrived);
    });
  }
  if (event.kind != Kind::received) return;

  if (event.channel == Channel::reliable) {
    unpack<wire::ToClient>(
        event.bytes, [&](wire::ToClient::Reader message) { handle_reliable(event.peer, message); });
  } else if (event.peer == active_) {
    unpack<wire::Snapshot>(event.bytes, [&](wire::Snapshot::Reader snapshot) {
      resend_queue_.acknowledge(snapshot.getMessagesSeen());
      listener_.on_snapshot(snapshot, event.bytes.size(), event.arrived);
    });
  }
}

void ClientSession::handle_answer(PeerId peer) {
  if (!protocol_) rule_out_protocol_1();
  const std::optional<secure::HandshakeInfo> handshake = transport_->handshake(peer);
  if (!handshake) return;
  if (std::optional<Ending> refusal = trust_.check_key(*handshake)) end(std::move(*refusal));
}

void ClientSession::handle_reliable(PeerId peer, wire::ToClient::Reader message) {
  if (message.isChallenge()) return handle_challenge(peer, message.getChallenge());
  if (message.isWelcome()) return handle_welcome(peer, message.getWelcome());
  if (message.isHelloQueued()) return;
  if (message.isGoodbye()) {
    const auto goodbye = message.getGoodbye();
    return handle_goodbye(peer, goodbye.getReason(), sanitize_line(goodbye.getText().cStr()));
  }

  if (peer != active_) throw BadMessage{"a message before the welcome"};
  if (next_message_++ != messages_seen_) return;
  ++messages_seen_;
  listener_.on_message(message);
}

void ClientSession::handle_challenge(PeerId peer, wire::Challenge::Reader challenge) {
  constexpr std::size_t max_nonce_bytes = 64;
  Attempt* const attempt = find_attempt(peer);
  if (attempt == nullptr || attempt->hello_sent || challenge.getNonce().size() > max_nonce_bytes) {
    throw BadMessage{"an unexpected challenge"};
  }

  // Only a challenge without this mark leads to protocol 1, so lost datagrams never do.
  const std::optional<secure::HandshakeInfo> handshake = transport_->handshake(peer);
  if (!protocol_ && offers_encryption(challenge)) {
    answered_ = false;
    return rule_out_protocol_1();
  }
  if (std::optional<Ending> refusal =
          trust_.check_challenge(handshake, challenge.hasPasswordShare())) {
    return end(std::move(*refusal));
  }

  protocol_ = transport_->protocol(peer);
  attempt->hello_sent = true;
  abandon_attempts([&](const Attempt& other) { return other.peer != peer; });
  send_hello(peer, challenge, handshake ? ChannelBinding{handshake->hash} : std::nullopt);
}

void ClientSession::rule_out_protocol_1() {
  protocol_ = Protocol::encrypted;
  std::erase_if(attempts_, [&](const Attempt& attempt) {
    if (transport_->protocol(attempt.peer) != Protocol::plain) return false;
    transport_->close_now(attempt.peer, 0);
    return true;
  });
}

void ClientSession::send_hello(PeerId peer, wire::Challenge::Reader challenge,
                               const ChannelBinding& binding) {
  Packer packer;
  auto hello = packer.init<wire::ToServer>().initHello();
  hello.setVersion(static_cast<std::uint16_t>(transport_->protocol(peer)));
  hello.setGame(std::string{game_name_});
  if (!binding) hello.setNonce(challenge.getNonce());
  hello.setToken(to_kj(bytes_of(token_)));
  hello.setAttempt(++hellos_sent_);
  hello.setResume(welcomed_);
  hello.setMessagesSeen(messages_seen_);
  hello.setWithoutPlayer(without_player_);
  hello.setSpectate(spectate_);
  hello.setTakesDetails(true);
  hello.setTakesBlobs(true);
  prover_.prove(challenge, hello, binding);
  if (!binding && hello.hasPasswordProof()) password_proofs_.allow(platform_.now());
  call_game([&] { listener_.hello()(hello.getPayload()); });

  const std::uint64_t server_layout = challenge.getLayoutHash();
  if (server_layout != 0 && server_layout != layout_.hash()) {
    hello.setLayout(to_kj(layout_.bytes()));
    // Only the largest Hello, with a huge schema, leaves no room. It joins unchecked.
    if (packer.finish().size() > max_reliable_bytes) hello.disownLayout();
  }
  transport_->send(peer, Channel::reliable, packer.finish());
}

void ClientSession::handle_welcome(PeerId peer, wire::Welcome::Reader welcome) {
  const Attempt* const attempt = find_attempt(peer);
  if (attempt == nullptr || !attempt->hello_sent) throw BadMessage{"an unexpected welcome"};
  prover_.confirm(welcome);
  std::erase_if(attempts_, [&](const Attempt& other) { return other.peer == peer; });
  if (active_) transport_->forget(*active_);
  active_ = peer;
  transport_->mark_established(peer);
  server_ = {transport_->address(peer)};
  // A resume must be quick, so the limit relaxes. A real server allows guesses this fast.
  if (!welcomed_) password_proofs_ = {10, 5s};
  welcomed_ = true;
  silence_ = {};

  if (unwrap(welcome.getNextMessage(), messages_seen_) > messages_seen_) {
    throw BadMessage{"a welcome that skips messages"};
  }
  next_message_ = welcome.getNextMessage();
  resend_queue_.acknowledge(welcome.getMessagesSeen());
  resend_queue_.rewind();
  listener_.on_welcome(welcome);
}

void ClientSession::handle_goodbye(PeerId peer, wire::Goodbye::Reason reason,
                                   std::string_view text) {
  // A late packet of another attempt can make the server reject this one. The session survives.
  const bool mistaken =
      welcomed_ && peer != active_ && reason == wire::Goodbye::Reason::BAD_MESSAGE;
  const bool untrusted =
      trust_.requires_encryption() && transport_->protocol(peer) == Protocol::plain;
  if (mistaken || untrusted) {
    return abandon_attempts([&](const Attempt& attempt) { return attempt.peer == peer; });
  }
  end(ending_from_goodbye(reason, text));
}

void ClientSession::handle_closed(PeerId peer, std::uint32_t code) {
  if (code != 0) handle_goodbye(peer, static_cast<wire::Goodbye::Reason>(code - 1), "");
  std::erase_if(attempts_, [&](const Attempt& attempt) { return attempt.peer == peer; });
  if (peer == active_) active_.reset();
}

void ClientSession::check_timeouts() {
  if (!answered_ && silence_ >= first_answer_timeout) {
    return end(protocol_ == Protocol::encrypted ? ending_encryption_blocked(server_.front())
                                                : ending_no_answer(server_.front()));
  }
  if (silence_ >= (welcomed_ ? away_timeout + resume_timeout : join_timeout)) {
    return end(ending_connection_lost());
  }

  // Each proof lets a false server test one guess at the password, so there is no second attempt.
  if (prover_.awaits_confirmation()) {
    if (attempts_.empty() || attempts_.front().silence >= away_timeout)
      end(ending_connection_lost());
    return;
  }

  abandon_attempts([](const Attempt& attempt) { return attempt.silence >= attempt_timeout; });
  const bool attempt_in_progress = std::ranges::any_of(
      attempts_, [](const Attempt& attempt) { return attempt.silence < reconnect_interval; });
  const Time now = platform_.now();
  const bool allowed = now >= next_attempt_ && password_proofs_.wait(now) == 0s;
  if (silence_ >= reconnect_interval && !attempt_in_progress && allowed) start_attempts();

  if (!protocol_ && now >= try_protocol_1_at_) {
    try_protocol_1_at_ = Time::max();
    connect_to_all(Protocol::plain);
  }
}

void ClientSession::start_attempts() {
  next_attempt_ = platform_.now() + reconnect_interval;
  try_protocol_1_at_ = platform_.now() + protocol_1_delay;
  connect_to_all(protocol_.value_or(Protocol::encrypted));
}

void ClientSession::connect_to_all(Protocol protocol) {
  for (const Address& address : server_) {
    if (const auto peer = transport_->connect(address, protocol)) attempts_.push_back({*peer});
  }
}

// Sends no disconnect, since the server would conclude that the player has left.
template <typename Condition>
void ClientSession::abandon_attempts(Condition condition) {
  std::erase_if(attempts_, [&](const Attempt& attempt) {
    if (!condition(attempt)) return false;
    transport_->forget(attempt.peer);
    return true;
  });
}

ClientSession::Attempt* ClientSession::find_attempt(PeerId peer) {
  const auto found = std::ranges::find(attempts_, peer, &Attempt::peer);
  return found == attempts_.end() ? nullptr : &*found;
}

void ClientSession::end(Ending ending) {
  ending_ = std::move(ending);
  if (active_) transport_->close_now(*std::exchange(active_, std::nullopt), 0);
  for (const Attempt& attempt : std::exchange(attempts_, {}))
    transport_->close_now(attempt.peer, 0);
}

}  // namespace tickwire
