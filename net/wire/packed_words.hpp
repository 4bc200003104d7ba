// Cap'n Proto's packed encoding, with the same bytes as its library gives. The library handles one
// byte at a time, and this a whole word.
//
// Each word becomes a tag with a bit for each nonzero byte, and then those bytes. A tag of 0x00 is
// followed by a count of further zero words, and 0xff by a count of words that are copied whole.
#pragma once

#include <span>

#include "net/platform/platform.hpp"
#include "tickwire/detail/records.hpp"

namespace tickwire {

/// `out` needs room for ten bytes a word. Returns the end of what was written.
std::byte* pack_words(detail::Words words, std::byte* out);

/// Fills `words`, and removes what it has read from `packed`. Returns false if `packed` ends too
/// soon, or if a run goes past the end of `words`.
[[nodiscard]] bool unpack_words(Bytes& packed, std::span<detail::Word> words);

}  // namespace tickwire
