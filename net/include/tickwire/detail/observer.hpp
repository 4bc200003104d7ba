// How the lab and the library's tests see more of a Server or Client than a game can.
#pragma once

#include <cstddef>
#include <functional>
#include <span>

#include "tickwire/detail/records.hpp"

namespace tickwire::detail {

/// A game's records, and then its messages.
enum class Part { input, player, entity, patch, status, hello, map, request, message };
inline constexpr std::size_t part_count = 9;

/// Is shown what a game wrote, before the game's `read` gets it.
class Observer {
 public:
  virtual ~Observer() = default;

  virtual void on_records(Part part, Words end_to_end) = 0;
  virtual void on_message(Part part, PayloadReader message) = 0;

  /// Runs `move` on a copy of the server's own Player, which has never been over the wire.
  using OwnMove = std::function<void(Patches& patches, std::span<Word> after)>;
  /// Before the server applies a command.
  virtual void on_move(Words player, Words input, const Patches& patches, const OwnMove& move) = 0;
};

/// A friend of Server and Client.
struct TestAccess {
  template <typename End>
  static auto& core(const End& end) {
    if constexpr (requires { end.core(); }) {
      return end.core();
    } else {
      return *end.core_;
    }
  }

  /// The witness must outlive the last `update`.
  template <typename End>
  static void attach_observer(Observer& observer, End& end) {
    end.glue_.observer = &observer;
  }
};

}  // namespace tickwire::detail
