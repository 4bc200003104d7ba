#include "net/lab/checker/physics_checker.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace tickwire::lab {
namespace {

// Enough to tell a random step from one that depends on the Map's serialization.
constexpr int step_repeats = 16;

}  // namespace

void PhysicsChecker::check_step(const detail::BodyRows& rows, const detail::Patches& patches,
                                Tick tick) try {
  using enum detail::GameUnderTest::MapSource;
  const detail::PhysicsInfo& physics = *game_.info.physics;
  for (const detail::BodyRow& row : rows) {
    bodies_.on_records({row.body.data(), physics.body_words}, tick);
    if (row.controls) controls_.on_records({row.controls->data(), physics.controls_words}, tick);
  }

  Step step{.tick = tick, .rows = rows};
  step.outcome = run(step, &patches, server);
  if (const Outcome on_client = run(step, &patches, client); on_client != step.outcome) {
    for (int i = 0; i < step_repeats; ++i) {
      if (!repeats(step, "immediately")) return;
    }
    recorder_.fail("Map state that the shared `step` uses is lost or changed in serialization",
                   fmt::format("at tick {}: the server and a client get different results: {}",
                               tick, describe_difference(step.outcome, on_client)));
  }
  check_subset(step);
  steps_.push_back(std::move(step));

  // A client's rollback runs each step again later. This finds one that reads a clock, or state
  // that the Rules change.
  for (; tick - steps_.front().tick >= game_.info.tick_rate; steps_.pop_front()) {
    repeats(steps_.front(), "a second later");
  }
} catch (const BadMessage&) {  // NOLINT(bugprone-empty-catch): a WireCheck names the field
}

void PhysicsChecker::check_player(detail::Words player, const detail::BodyWords& body,
                                  Tick tick) try {
  const std::optional<detail::BodyWords> kept = game_.info.physics->body_of(player);
  if (!kept || *kept == body) return;
  recorder_.fail("a Body is changed by `set_body`, the Player's serialization or `body_of`",
                 fmt::format("at tick {}: {}", tick, describe_difference(body, *kept)));
} catch (const BadMessage&) {  // NOLINT(bugprone-empty-catch): a WireCheck names the field
}

void PhysicsChecker::check_move(detail::Words before, detail::Words after, Tick tick) {
  const std::optional<detail::BodyWords> from = game_.info.physics->body_of(before);
  const std::optional<detail::BodyWords> to = game_.info.physics->body_of(after);
  if (!from || !to || *from == *to) return;
  recorder_.fail("`move` changes a player's Body, which only the shared `step` may do",
                 fmt::format("at tick {}: {}", tick, describe_difference(*from, *to)));
}

// A client may have any one body alone. Each tick tries another.
void PhysicsChecker::check_subset(const Step& whole) {
  const detail::BodyRow& row = whole.rows.at(whole.tick % whole.rows.size());
  Step alone{.rows = {row}, .patches = whole.patches};
  try {
    run(alone, nullptr, detail::GameUnderTest::MapSource::client);
  } catch (const std::exception& error) {
    recorder_.fail("the shared `step` throws if it has only some of the bodies",
                   fmt::format("at tick {}: with entity {} alone: {}", whole.tick,
                               static_cast<int>(row.id), error.what()));
  }
}

PhysicsChecker::Outcome PhysicsChecker::run(Step& step, const detail::Patches* patches,
                                            detail::GameUnderTest::MapSource map) const {
  PatchSandbox sandbox{step.patches, patches};
  Outcome outcome{.rows = step.rows};
  outcome.spawns = game_.step(outcome.rows, map, sandbox);
  return outcome;
}

bool PhysicsChecker::repeats(Step& step, std::string_view when) {
  const Outcome again = run(step, nullptr, detail::GameUnderTest::MapSource::server);
  if (again == step.outcome) return true;
  recorder_.fail("the shared `step` is not deterministic",
                 fmt::format("at tick {}: repeating the call {} gave a different result: {}",
                             step.tick, when, describe_difference(step.outcome, again)));
  return false;
}

std::string PhysicsChecker::describe_difference(const Outcome& one, const Outcome& other) const {
  if (!std::ranges::equal(one.rows, other.rows, {}, &detail::BodyRow::id, &detail::BodyRow::id)) {
    return "different bodies are removed";
  }
  const auto [first, second] = std::ranges::mismatch(one.rows, other.rows);
  if (first == one.rows.end()) return "different bodies are spawned";
  return fmt::format("for entity {}, {}", static_cast<int>(first->id),
                     describe_difference(first->body, second->body));
}

std::string PhysicsChecker::describe_difference(const detail::BodyWords& one,
                                                const detail::BodyWords& other) const {
  const std::size_t words = game_.info.physics->body_words;
  return format_differences(bodies_.compare({one.data(), words}, {other.data(), words}));
}

}  // namespace tickwire::lab
