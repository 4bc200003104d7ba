// Converts a game's structs to and from the forms that the compiled cores handle: 64-bit words for
// records, and Cap'n Proto payloads for messages. Games must not use anything under detail/.
#pragma once

#include <capnp/any.h>
#include <capnp/generated-header-support.h>
#include <capnp/message.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <functional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>

#include "tickwire/detail/mistakes.hpp"
#include "tickwire/detail/per_thread.hpp"
#include "tickwire/types.hpp"

namespace tickwire::detail {

static_assert(std::endian::native == std::endian::little,
              "records are sent as little-endian words");

using Word = std::uint64_t;
using Words = std::span<const Word>;

using PayloadReader = capnp::AnyPointer::Reader;
using PayloadWriter = std::function<void(capnp::AnyPointer::Builder)>;

// `Detail` is not in GameDefaults, because a game may already use that name for something else.
template <typename G>
struct DetailType {
  using Type = Nothing;
};
template <typename G>
  requires requires { typename G::Detail::Schema; }
struct DetailType<G> {
  using Type = typename G::Detail;
};
template <typename G>
using DetailOf = typename DetailType<G>::Type;

template <typename G>
concept HasPhysics = requires { typename G::SharedPhysics::Body::Schema; };

template <typename G>
struct PhysicsTypes {
  using Body = Nothing;
  using Controls = Nothing;
};
template <HasPhysics G>
struct PhysicsTypes<G> {
  using Body = typename G::SharedPhysics::Body;
  using Controls = typename G::SharedPhysics::Controls;
};
template <typename G>
using BodyOf = typename PhysicsTypes<G>::Body;
template <typename G>
using ControlsOf = typename PhysicsTypes<G>::Controls;

template <typename T>
inline constexpr std::size_t word_count = capnp::sizeInWords<typename T::Schema>();
template <>
inline constexpr std::size_t word_count<Nothing> = 0;

template <typename T>
T from_words(Words words) {
  if constexpr (std::is_same_v<T, Nothing>) {
    return {};
  } else {
    // Cap'n Proto reads a field as its own type, which may alias bytes but not Words.
    alignas(Word) std::array<std::byte, word_count<T> * sizeof(Word)> bytes{};
    if (words.size() >= word_count<T>) {
      std::copy_n(std::as_bytes(words).data(), bytes.size(), bytes.data());
    } else {
      std::ranges::copy(std::as_bytes(words), bytes.data());
    }
    return T::read(capnp::readDataStruct<typename T::Schema>(
        {reinterpret_cast<const capnp::word*>(bytes.data()), word_count<T>}));
  }
}

template <typename T>
std::array<Word, word_count<T>> to_words(const T& record) {
  std::array<Word, word_count<T>> words{};
  if constexpr (word_count<T> > 0) {
    // Constructing a message builder costs several times more than filling a record, so reuse one.
    struct Scratch {
      capnp::MallocMessageBuilder message{word_count<T> + 1};
      typename T::Schema::Builder root = message.initRoot<typename T::Schema>();
      void* data = capnp::AnyStruct::Builder{kj::cp(root)}.getDataSection().begin();
    };
    thread_local auto& scratch = new_for_thread<Scratch>();

    std::memset(scratch.data, 0, sizeof words);
    record.write(scratch.root);
    std::memcpy(words.data(), scratch.data, sizeof words);
  }
  return words;
}

/// A record as this build would write it, without the fields that only a newer peer knows.
template <typename T>
std::array<Word, word_count<T>> rewritten(Words words) {
  return to_words(from_words<T>(words));
}

/// Cap'n Proto detects malformed data lazily, in its getters, so the `try` covers all of `read`.
template <typename T>
T from_payload(PayloadReader payload) {
  if constexpr (std::is_same_v<T, Nothing>) {
    return {};
  } else {
    try {
      // Each getter call on a received message counts towards Cap'n Proto's traversal limit, so a
      // loop could exceed it. Copying counts the content once, and the copy has no such limit.
      capnp::MallocMessageBuilder copy{static_cast<unsigned>(payload.targetSize().wordCount + 1)};
      auto root = copy.getRoot<capnp::AnyPointer>();
      root.set(payload);
      return T::read(root.asReader().getAs<typename T::Schema>());
    } catch (const kj::Exception&) {
      throw BadMessage{"a malformed message"};
    }
  }
}

/// The returned writer holds a reference to `message`.
template <typename T>
PayloadWriter to_payload(const T& message) {
  return [&]([[maybe_unused]] capnp::AnyPointer::Builder payload) {
    if constexpr (!std::is_same_v<T, Nothing>) message.write(payload.initAs<typename T::Schema>());
  };
}

/// Validates consecutive records by running the game's `read` on each.
template <typename T>
void check_records(Words words) {
  if constexpr (word_count<T> > 0) {
    for (; !words.empty(); words = words.subspan(word_count<T>)) {
      from_words<T>(words.first(word_count<T>));
    }
  }
}

template <typename T>
std::uint32_t warp_of(const T& record) {
  if constexpr (requires { record.warp; }) {
    return record.warp;
  } else {
    return 0;
  }
}

/// Two states of an entity, and the interpolation factor between them.
struct SamplePair {
  EntityId id{};
  Words from;
  Words to;
  Fraction progress;
};

template <typename G>
typename G::Entity interpolate(const SamplePair& pair) {
  const auto from = from_words<typename G::Entity>(pair.from);
  const auto to = from_words<typename G::Entity>(pair.to);
  if (warp_of(from) != warp_of(to)) return pair.progress.parts < Fraction::whole ? from : to;
  return G::blend(from, to, pair.progress);
}

/// Storage for serialized patches.
class Patches {
 public:
  virtual ~Patches() = default;

  /// Empty if there is no such patch. Valid until the next `store`.
  [[nodiscard]] virtual Words find(PatchKey key) const = 0;
  virtual void store(PatchKey key, Words words) = 0;
};

/// Cap'n Proto's description of a struct. The header of its public wrapper is slow to compile, and
/// redefines macros of <windows.h>, so a game's own files should not have to include it.
using CompiledSchema = const capnp::_::RawSchema*;

template <typename T>
CompiledSchema schema_of() {
  if constexpr (std::is_same_v<T, Nothing>) {
    return nullptr;
  } else {
    return &capnp::_::rawSchema<typename T::Schema>();
  }
}

struct PhysicsInfo;

/// Null for a game without shared physics. Defined in physics_glue.hpp.
template <typename G>
const PhysicsInfo* physics_of();

/// All that the core knows of a game. Record sizes are in words.
struct GameInfo {
  std::string_view name;
  int tick_rate = 0;
  int snapshot_rate = 0;
  std::int32_t view_range = 0;
  std::int32_t patch_size = 0;
  std::int32_t patch_reach = 0;
  std::size_t input_words = 0;
  std::size_t player_words = 0;
  std::size_t entity_words = 0;
  std::size_t patch_words = 0;
  std::size_t status_words = 0;
  /// Indexed by Part. Null for `Nothing`.
  std::array<CompiledSchema, 12> schemas{};
  const PhysicsInfo* physics = nullptr;
};

template <typename T>
std::size_t checked_word_count([[maybe_unused]] const char* record_name) {
  if constexpr (!std::is_same_v<T, Nothing>) {
    capnp::MallocMessageBuilder message;
    capnp::AnyStruct::Builder root{message.initRoot<typename T::Schema>()};
    if (root.getPointerSection().size() != 0) {
      throw std::logic_error{std::string{"the schema of the game's "} + record_name +
                             " has text, a list or a struct in it; a record holds only numbers"};
    }
  }
  return word_count<T>;
}

template <typename G>
GameInfo describe() {
  mistakes_of<G>();  // For its compiler warnings.
  return {.name = G::name,
          .tick_rate = G::tick_rate,
          .snapshot_rate = G::snapshot_rate,
          .view_range = G::view_range,
          .patch_size = G::patch_size,
          .patch_reach = G::patch_reach,
          .input_words = checked_word_count<typename G::Input>("Input"),
          .player_words = checked_word_count<typename G::Player>("Player"),
          .entity_words = checked_word_count<typename G::Entity>("Entity"),
          .patch_words = checked_word_count<typename G::Patch>("Patch"),
          .status_words = checked_word_count<typename G::Status>("Status"),
          .schemas = {schema_of<typename G::Input>(), schema_of<typename G::Player>(),
                      schema_of<typename G::Entity>(), schema_of<typename G::Patch>(),
                      schema_of<typename G::Status>(), schema_of<typename G::Hello>(),
                      schema_of<typename G::Map>(), schema_of<typename G::Request>(),
                      schema_of<typename G::Message>(), schema_of<DetailOf<G>>(),
                      schema_of<BodyOf<G>>(), schema_of<ControlsOf<G>>()},
          .physics = physics_of<G>()};
}

}  // namespace tickwire::detail
