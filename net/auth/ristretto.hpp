// The group ristretto255, on which the password proofs of both protocols are built.
#pragma once

#include "net/auth/secrets.hpp"

namespace tickwire {

/// A scalar or an element of the group.
using GroupBytes = Secret<32>;

/// Throws BadMessage for an invalid element, and for the identity element, with which any password
/// would verify.
GroupBytes multiply(const GroupBytes& scalar, Bytes element);

/// Maps a SHA-512 hash to an element.
GroupBytes element_from_hash(const Secret<64>& hash);

GroupBytes random_scalar(Platform& platform);

}  // namespace tickwire
