// Finds mistakes in a game that would break prediction, and reports the tick and the field.
#pragma once

#include <array>
#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "net/lab/checker/patch_sandbox.hpp"
#include "net/lab/checker/physics_checker.hpp"
#include "net/lab/checker/wire_check.hpp"

namespace tickwire::lab {

class GameChecker final : public detail::Observer {
 public:
  /// Attaches itself to the server as an observer.
  GameChecker(const detail::LabServer& server, Recorder& recorder);

  /// For a misuse of the World that the server has noticed.
  void report_mistake(std::string_view text);

  /// Reports the problems that are certain only at the end of the run.
  void finish();

 private:
  /// The player and the patch edits that one `move` produced.
  struct Outcome {
    std::vector<detail::Word> player;
    PatchCopies edits;

    friend bool operator==(const Outcome&, const Outcome&) = default;
  };

  /// Every input that one `move` may depend on, and its outcome.
  struct Move {
    Tick tick = 0;
    std::vector<detail::Word> player;
    std::vector<detail::Word> input;
    PatchCopies patches;
    Outcome outcome;
  };

  void on_records(detail::Part part, detail::Words records) override;
  void on_message(detail::Part part, detail::PayloadReader message) override;
  void on_move(detail::Words player, detail::Words input, const detail::Patches& patches,
               const ServerMove& server_move) override;
  void on_shared_step(const detail::BodyRows& rows, const detail::Patches& patches) override {
    physics_->check_step(rows, patches, tick());
  }
  void on_set_body(detail::Words player, const detail::BodyWords& body) override {
    physics_->check_player(player, body, tick());
  }

  void check_body(detail::Words player);
  void check_move(Move move, const detail::Patches& patches, const ServerMove& server_move);
  void replay_old_moves();

  Outcome run(Move& move, const detail::Patches* patches,
              detail::GameUnderTest::MapSource map) const;
  void fail_nondeterministic(Tick tick, const Outcome& first, const Outcome& again,
                             std::string_view when);
  [[nodiscard]] std::string describe_differences(const Outcome& one, const Outcome& other) const;

  [[nodiscard]] Tick tick() const { return server_.tick(); }
  [[nodiscard]] WireCheck& wire(detail::Part part) { return *wire_[static_cast<int>(part)]; }
  [[nodiscard]] const WireCheck& wire(detail::Part part) const {
    return *wire_[static_cast<int>(part)];
  }

  const detail::ServerCore& server_;
  Recorder& recorder_;
  detail::GameUnderTest game_;
  std::array<std::optional<WireCheck>, detail::part_count> wire_;
  std::optional<PhysicsChecker> physics_;
  /// The moves of the last second, oldest first.
  std::deque<Move> moves_;
};

}  // namespace tickwire::lab
