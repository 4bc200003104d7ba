// The handshake of connections that have no session yet. Sends each a challenge, queues its hello
// so that a flood cannot stall the tick, and checks the version, the layout and the proofs.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string_view>

#include "net/auth/guess_limits.hpp"
#include "net/auth/proofs.hpp"
#include "net/base/limits.hpp"
#include "net/base/ticks.hpp"
#include "net/server/disconnect.hpp"
#include "net/wire/layout.hpp"
#include "tickwire/server_types.hpp"

namespace tickwire {

class HandshakeQueue {
 public:
  /// A hello that has passed `precheck`. Inside the queue, one with no packet stands for a
  /// challenge that is too costly to make at once.
  struct QueuedHello {
    PeerId peer = 0;
    SharedPacket packet;
    int work = 0;
    /// Set if the connection's challenge asked for a password.
    std::optional<PasswordVerifier> password;
  };

  HandshakeQueue(const detail::GameInfo& game, const ServerOptions& options, TickRate rate,
                 Transport& transport, Platform& platform);

  /// For later challenges. Throws UsageError, and then changes nothing.
  void set_password(std::string_view password);

  void challenge(PeerId peer);

  /// The cheap checks, with no cryptography. Returns a reason to refuse. Throws BadMessage.
  [[nodiscard]] std::optional<DisconnectReason> precheck(PeerId peer,
                                                         wire::Hello::Reader hello) const;
  /// The queue is round-robin by address, so a flood from one address delays no other. An urgent
  /// hello goes ahead of all ordinary ones.
  void enqueue(PeerId peer, wire::Hello::Reader hello, Bytes packet, bool urgent);

  /// Call once per tick. Refills the work budget, sends keepalives and drops peers that time out.
  void tick();
  /// Removes and returns the next hello. Empty if none waits or this tick's work budget is spent.
  std::optional<QueuedHello> pop();

  /// Checks the password and the key, and returns a reason to refuse. A resume passes its session's
  /// own guesses, so that another guesser cannot lock the player out. Throws BadMessage.
  [[nodiscard]] std::optional<DisconnectReason> check_proofs(QueuedHello& queued,
                                                             wire::Hello::Reader hello,
                                                             RateLimit* session_guesses);

  void remove(PeerId peer);
  void refuse(PeerId peer, const DisconnectReason& disconnect_reason);
  void refuse_all(const DisconnectReason& disconnect_reason);

  [[nodiscard]] const RefusalCounts& refusals() const { return refusals_; }

 private:
  /// A pass of the round-robin. Each address has at most one hello in a round, except that all
  /// urgent hellos are in round 0.
  using Round = std::uint64_t;
  using Queue = std::multimap<Round, QueuedHello>;

  struct PendingPeer {
    /// Only in protocol 1.
    std::vector<std::byte> nonce;
    std::optional<PasswordVerifier> password;
    /// Since the challenge was sent, or since the peer entered the queue.
    Tick ticks_waited = 0;
    std::optional<Queue::iterator> queue_position;
  };

  void send_challenge(PeerId peer);
  void push(QueuedHello queued, bool urgent);
  [[nodiscard]] ChannelBinding binding_of(PeerId peer) const;
  [[nodiscard]] bool must_prove_password(PeerId peer, wire::Hello::Reader hello) const;
  std::optional<DisconnectReason> check_password(PasswordVerifier& verifier, const Ip& from,
                                                 wire::Hello::Reader hello,
                                                 RateLimit* session_guesses);
  void send_keepalive(PeerId peer);

  std::string_view game_name_;
  Layout layout_;
  TickRate rate_;
  Transport& transport_;
  Platform& platform_;
  bool require_encryption_;
  std::optional<ServerPassword> password_;
  GuessLimits guess_limits_;

  std::map<PeerId, PendingPeer> pending_peers_;
  Queue queue_;
  Round round_ = 0;
  /// The latest round in which each address has a hello.
  std::map<Ip, Round> last_rounds_;
  int work_left_ = 0;
  RefusalCounts refusals_;
};

}  // namespace tickwire
