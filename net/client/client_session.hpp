// A client's session with its server: the handshake, reliable messages, timeouts and reconnecting.
//
// After a silence the client opens a new connection while it keeps the old one, and uses whichever
// answers first. So an outage interrupts play briefly, and loses no message.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "net/auth/proofs.hpp"
#include "net/base/limits.hpp"
#include "net/base/rate_limit.hpp"
#include "net/client/server_trust.hpp"
#include "net/wire/layout.hpp"
#include "net/wire/resend_queue.hpp"
#include "tickwire/client_types.hpp"

namespace tickwire {

class ClientSession {
 public:
  /// Any of these may throw BadMessage, which ends the session.
  class Listener {
   public:
    virtual ~Listener() = default;

    virtual detail::PayloadWriter hello() = 0;
    /// Called each time a connection becomes the active one.
    virtual void on_welcome(wire::Welcome::Reader welcome) = 0;
    virtual void on_message(wire::ToClient::Reader message) = 0;
    virtual void on_snapshot(wire::Snapshot::Reader snapshot, std::size_t bytes, Time arrived) = 0;
    virtual void on_blob_chunk(wire::BlobChunk::Reader chunk, Time arrived) = 0;
  };

  ClientSession(const detail::GameInfo& game, const ClientOptions& options, Socket& socket,
                Platform& platform, Listener& listener);
  ~ClientSession();

  ClientSession(const ClientSession&) = delete;
  ClientSession& operator=(const ClientSession&) = delete;

  /// Handles the packets that have arrived, and then checks the timeouts.
  void receive();
  void flush();
  void prefetch_connection(std::size_t depth) const {
    if (active_) transport_->prefetch_peer(*active_, depth);
  }

  /// Flushes only the connection attempts, for ticks on which the active connection sends nothing.
  void flush_attempts();

  /// Drops the packet unless `can_send()`.
  void send(Channel channel, Bytes packet);
  void send_blob_packet(Bytes packet);
  [[nodiscard]] bool can_send() const { return active_.has_value(); }
  /// Requires `can_send()`.
  [[nodiscard]] std::size_t max_packet_bytes() const {
    return max_unreliable_bytes(transport_->protocol(*active_));
  }
  /// Whether so many bytes are unacknowledged that nothing more should be sent reliably.
  [[nodiscard]] bool send_buffer_full() const;

  /// Queues a message that survives resumes. Returns false if the session is over, the rate limit
  /// is reached or the queue is full.
  bool send_numbered(Bytes packet);
  [[nodiscard]] std::uint16_t messages_seen() const { return messages_seen_; }

  void leave();
  [[nodiscard]] bool leaving() const { return ending_ && transport_->closing(); }
  [[nodiscard]] const std::optional<Ending>& ending() const { return ending_; }
  [[nodiscard]] const std::optional<ServerSecurity>& security() const { return trust_.security(); }

  [[nodiscard]] Duration silence() const { return silence_; }
  [[nodiscard]] const Traffic& traffic() const { return transport_->traffic(); }
  /// Requires `can_send()`.
  [[nodiscard]] const Traffic& connection_traffic() const { return transport_->traffic(*active_); }

 private:
  /// A connection that has not been welcomed yet.
  struct Attempt {
    PeerId peer = 0;
    /// Since the attempt started or last received a packet.
    Duration silence{};
    bool hello_sent = false;
  };

  void handle(const TransportEvent& event);
  void handle_answer(PeerId peer);
  void handle_reliable(PeerId peer, wire::ToClient::Reader message);
  void handle_challenge(PeerId peer, wire::Challenge::Reader challenge);
  void send_hello(PeerId peer, wire::Challenge::Reader challenge, const ChannelBinding& binding);
  void rule_out_protocol_1();
  void handle_welcome(PeerId peer, wire::Welcome::Reader welcome);
  void handle_goodbye(PeerId peer, wire::Goodbye::Reason reason, std::string_view text);
  void handle_closed(PeerId peer, std::uint32_t code);

  void check_timeouts();
  void start_attempts();
  void connect_to_all(Protocol protocol);
  template <typename Condition>
  void abandon_attempts(Condition condition);
  Attempt* find_attempt(PeerId peer);
  void end(Ending ending);

  std::string_view game_name_;
  Layout layout_;
  std::vector<Address> server_;
  bool without_player_;
  bool spectate_;
  HelloProver prover_;
  ServerTrust trust_;
  Platform& platform_;
  Listener& listener_;
  std::unique_ptr<Transport> transport_;
  Secret<token_bytes> token_ = random_secret<token_bytes>(platform_);
  /// Empty while the server may speak either protocol.
  std::optional<Protocol> protocol_;

  std::optional<PeerId> active_;
  std::vector<Attempt> attempts_;
  std::uint32_t hellos_sent_ = 0;
  bool answered_ = false;
  bool welcomed_ = false;
  std::optional<Ending> ending_;

  Time last_receive_;
  /// Since the active connection last received a packet, or since the start.
  Duration silence_{};
  Time next_attempt_;
  /// When to try protocol 1 as well, unless protocol 2 has answered by then.
  Time try_protocol_1_at_ = Time::max();
  /// Limits the password proofs of protocol 1, since each lets a false server test one guess.
  RateLimit password_proofs_{4, std::chrono::seconds{15}};

  ResendQueue resend_queue_{max_requests_in_flight, 64 << 10};
  RateLimit requests_{request_burst, Duration{std::chrono::seconds{1}} / requests_per_second};
  std::uint16_t messages_seen_ = 0;
  /// The number of the next message on the active connection. After a resume it may be below
  /// `messages_seen_`, and the duplicates are dropped.
  std::uint16_t next_message_ = 0;
};

}  // namespace tickwire
