// What two builds of a game must agree on to exchange data: the rates, and the type and position of
// each field. docs/protocol.md defines the bytes.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "net/platform/platform.hpp"
#include "tickwire/detail/observer.hpp"

namespace tickwire {

/// Indexed by detail::Part.
inline constexpr std::array<const char*, detail::part_count> part_names{
    "Input", "Player",  "Entity",  "Patch",  "Status", "Hello",
    "Map",   "Request", "Message", "Detail", "Body",   "Controls"};

class Layout {
 public:
  /// Room for about 600 fields. Structs are listed breadth first, starting with the records. The
  /// fields that do not fit are left out, and so are never compared.
  static constexpr std::size_t max_bytes = 1500;

  /// A part with a null schema, or a constant that is 0, is compatible with any other.
  explicit Layout(const detail::GameInfo& game);

  /// Never 0. Builds with different hashes may still be compatible.
  [[nodiscard]] std::uint64_t hash() const { return hash_; }
  [[nodiscard]] Bytes bytes() const { return bytes_; }

  /// The first incompatibility with another build's `bytes`, such as "Player.x is Int32 on the
  /// server and Int16 on the client" for the sides "on the server" and "on the client". A field or
  /// a part that only one side has is compatible. Throws BadMessage if `theirs` is malformed.
  [[nodiscard]] std::optional<std::string> difference(Bytes theirs, std::string_view our_side,
                                                      std::string_view their_side) const;

  struct Field {
    /// Empty in a layout that was decoded.
    std::string name;
    /// A value of Cap'n Proto's `schema::Type::Which`. For a list, that of its innermost elements.
    std::uint64_t type = 0;
    std::uint64_t list_depth = 0;
    std::uint64_t offset = 0;
    /// These two are 0 in the usual case, and otherwise only compared for equality.
    std::uint64_t default_value = 0;
    std::uint64_t union_tag = 0;
    /// For a struct, its index in `Description::structs`. It may be beyond the end.
    std::uint64_t target = 0;
  };

  struct Description {
    /// `tick_rate`, `snapshot_rate` and `patch_size`.
    std::array<std::uint64_t, 3> constants{};
    /// For each part, 1 plus the index of its struct, or 0 for `Nothing`.
    std::array<std::uint64_t, detail::part_count> parts{};
    /// The fields of each struct, with those of its groups, in order of their numbers.
    std::vector<std::vector<Field>> structs;
  };

 private:
  Description ours_;
  std::vector<std::byte> bytes_;
  std::uint64_t hash_;
};

}  // namespace tickwire
