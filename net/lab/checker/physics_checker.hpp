// Finds mistakes in a game's shared physics that would break prediction.
#pragma once

#include <deque>
#include <string>
#include <vector>

#include "net/lab/checker/patch_sandbox.hpp"
#include "net/lab/checker/wire_check.hpp"

namespace tickwire::lab {

class PhysicsChecker {
 public:
  PhysicsChecker(const detail::GameUnderTest& game, WireCheck& bodies, WireCheck& controls,
                 Recorder& recorder)
      : game_{game}, bodies_{bodies}, controls_{controls}, recorder_{recorder} {}

  /// Call before each of the server's steps.
  void check_step(const detail::BodyRows& rows, const detail::Patches& patches, Tick tick);
  /// `player` is serialized, just after `set_body` gave it `body`.
  void check_player(detail::Words player, const detail::BodyWords& body, Tick tick);
  /// These are a Player before and after one `move`.
  void check_move(detail::Words before, detail::Words after, Tick tick);

 private:
  struct Outcome {
    detail::BodyRows rows;
    std::vector<detail::BodySpawn> spawns;

    friend bool operator==(const Outcome&, const Outcome&) = default;
  };

  /// Every input that one step may depend on, and its outcome.
  struct Step {
    Tick tick = 0;
    detail::BodyRows rows;
    PatchCopies patches;
    Outcome outcome;
  };

  Outcome run(Step& step, const detail::Patches* patches,
              detail::GameUnderTest::MapSource map) const;
  void check_subset(const Step& whole);
  /// Runs the step again, and fails the run if the outcome differs.
  bool repeats(Step& step, std::string_view when);
  [[nodiscard]] std::string describe_difference(const Outcome& one, const Outcome& other) const;
  [[nodiscard]] std::string describe_difference(const detail::BodyWords& one,
                                                const detail::BodyWords& other) const;

  const detail::GameUnderTest& game_;
  WireCheck& bodies_;
  WireCheck& controls_;
  Recorder& recorder_;
  /// The steps of the last second, oldest first.
  std::deque<Step> steps_;
};

}  // namespace tickwire::lab
