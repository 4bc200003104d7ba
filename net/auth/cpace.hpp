// CPace, the password-authenticated key exchange of draft-irtf-cfrg-cpace. This is the suite
// CPACE-RISTR255-SHA512 in the initiator-responder setting, with the draft's key confirmation.
#pragma once

#include "net/auth/ristretto.hpp"

namespace tickwire {

/// One party's side of one exchange.
class Cpace {
 public:
  enum class Role { initiator, responder };

  /// What both parties must agree on. The draft calls these PRS, CI, sid, ADa and ADb.
  struct Inputs {
    Bytes password;
    Bytes channel_id;
    Bytes session_id;
    Bytes initiator_data;
    Bytes responder_data;
  };

  using Tag = Secret<64>;

  struct Result {
    /// The draft's ISK.
    Secret<64> session_key;
    /// The tag to send, and the one that a peer with the same password sends.
    Tag own_tag;
    Tag peer_tag;
  };

  /// `scalar` must be random, and used only once.
  Cpace(Role role, const Inputs& inputs, const GroupBytes& scalar);

  [[nodiscard]] const GroupBytes& share() const { return share_; }
  /// Throws BadMessage for an invalid share.
  [[nodiscard]] Result finish(Bytes peer_share) const;

 private:
  Role role_;
  std::vector<std::byte> session_id_;
  std::vector<std::byte> initiator_data_;
  std::vector<std::byte> responder_data_;
  GroupBytes scalar_;
  GroupBytes share_;
};

}  // namespace tickwire
