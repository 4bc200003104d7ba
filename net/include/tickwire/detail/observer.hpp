// Access to the internals of a Server or Client, for the lab and the library's tests.
#pragma once

#include <cstddef>
#include <functional>
#include <span>

#include "tickwire/detail/physics_core.hpp"

namespace tickwire::detail {

/// The types that a game sends: five kinds of record, five kinds of message, and the two records of
/// shared physics.
enum class Part {
  input,
  player,
  entity,
  patch,
  status,
  hello,
  map,
  request,
  message,
  detail,
  body,
  controls
};
inline constexpr std::size_t part_count = 12;

/// Receives each serialized record and message before the game's `read` does.
class Observer {
 public:
  virtual ~Observer() = default;

  virtual void on_records(Part part, Words records) = 0;
  virtual void on_message(Part part, PayloadReader message) = 0;

  /// Runs `move` on a copy of the server's Player, which has never been serialized.
  using ServerMove = std::function<void(Patches& patches, std::span<Word> after)>;
  /// Called before the server applies a command.
  virtual void on_move(Words player, Words input, const Patches& patches,
                       const ServerMove& move) = 0;

  /// Called before the server's shared step, and after each `set_body` that follows it.
  virtual void on_shared_step(const BodyRows& rows, const Patches& patches) = 0;
  virtual void on_set_body(Words player, const BodyWords& body) = 0;
};

/// Reaches the private members of Server and Client, which declare it a friend.
struct TestAccess {
  template <typename Endpoint>
  static auto& core(const Endpoint& endpoint) {
    if constexpr (requires { endpoint.core(); }) {
      return endpoint.core();
    } else {
      return *endpoint.core_;
    }
  }

  /// The observer must outlive the last `update`.
  template <typename Endpoint>
  static void attach_observer(Observer& observer, Endpoint& endpoint) {
    endpoint.glue_.observer = &observer;
  }
};

}  // namespace tickwire::detail
