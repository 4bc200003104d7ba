// Connections that have no session yet: challenges them, queues their hellos and checks the proofs.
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
#include "tickwire/server_types.hpp"

namespace tickwire {

using Token = std::array<std::byte, token_bytes>;

class HandshakeQueue {
 public:
  /// A hello that has passed `precheck`.
  struct QueuedHello {
    PeerId peer = 0;
    SharedPacket packet;
    int work = 0;
  };

  HandshakeQueue(std::string_view game_name, std::string_view password, TickRate rate,
                 Transport& transport, Platform& platform);

  void challenge(PeerId peer);

  /// Why the hello is refused, as far as a glance can tell. Throws BadMessage.
  [[nodiscard]] std::optional<DisconnectReason> precheck(PeerId peer,
                                                         wire::Hello::Reader hello) const;
  /// Addresses take turns, so a crowd from one delays no other. An urgent hello goes before all.
  void enqueue(PeerId peer, wire::Hello::Reader hello, Bytes packet, bool urgent);

  void tick();
  /// Takes a peer out of the doorway. Empty once this tick has done its share of the work.
  std::optional<QueuedHello> pop();

  /// Why the hello is refused, if it is. A resume brings its session's own guesses, so that no
  /// guesser keeps a player from coming back. Throws BadMessage.
  [[nodiscard]] std::optional<DisconnectReason> check_proofs(PeerId peer, wire::Hello::Reader hello,
                                                             RateLimit* session_guesses);

  void remove(PeerId peer);
  void refuse(PeerId peer, const DisconnectReason& disconnect_reason);
  void refuse_all(const DisconnectReason& disconnect_reason);

  [[nodiscard]] const RefusalCounts& refusals() const { return refusals_; }

 private:
  /// An address has one hello in each round.
  using Round = std::uint64_t;
  using Queue = std::multimap<Round, QueuedHello>;

  struct PendingPeer {
    std::array<std::byte, 16> nonce{};
    /// Since its challenge, or since it was queued.
    Tick ticks_waited = 0;
    std::optional<Queue::iterator> queue_position;
  };

  std::optional<DisconnectReason> check_password(const Ip& from, wire::Hello::Reader hello,
                                                 RateLimit* session_guesses);
  void send_keepalive(PeerId peer);

  std::string_view game_name_;
  TickRate rate_;
  Transport& transport_;
  Platform& platform_;
  std::optional<PasswordVerifier> password_verifier_;
  GuessLimits guess_limits_;

  std::map<PeerId, PendingPeer> pending_peers_;
  Queue queue_;
  Round round_ = 0;
  /// The last in which each address has a hello.
  std::map<Ip, Round> last_rounds_;
  int work_left_ = 0;
  RefusalCounts refusals_;
};

}  // namespace tickwire
