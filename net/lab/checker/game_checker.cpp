#include "net/lab/checker/game_checker.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "net/wire/layout.hpp"

namespace tickwire::lab {
namespace {

using detail::Part;
using MapSource = detail::GameUnderTest::MapSource;

// An entity's position may be quantised, but its error may not exceed the view range divided by
// this.
constexpr std::int32_t min_steps_per_view = 16;
constexpr int determinism_repeats = 16;

}  // namespace

GameChecker::GameChecker(const detail::LabServer& server, Recorder& recorder)
    : server_{*server.core}, recorder_{recorder}, game_{server.attach_observer(*this)} {
  for (std::size_t i = 0; i < wire_.size(); ++i) {
    if (game_.parts[i]) wire_[i].emplace(part_names[i], *game_.parts[i], recorder);
  }
  if (game_.info.physics != nullptr) {
    physics_.emplace(game_, wire(Part::body), wire(Part::controls), recorder);
  }
  for (const std::string_view mistake : game_.mistakes) recorder_.fail(mistake);
}

void GameChecker::report_mistake(std::string_view text) {
  recorder_.fail(text, fmt::format("at tick {}", tick()));
}

void GameChecker::finish() {
  for (std::optional<WireCheck>& check : wire_) {
    if (check) check->finish();
  }
}

void GameChecker::on_records(Part part, detail::Words records) {
  if (auto& check = wire_[static_cast<int>(part)]) check->on_records(records, tick());
}

void GameChecker::on_message(Part part, detail::PayloadReader message) {
  if (auto& check = wire_[static_cast<int>(part)]) check->on_message(message, tick());
}

void GameChecker::on_move(detail::Words player, detail::Words input, const detail::Patches& patches,
                          const ServerMove& server_move) {
  on_records(Part::player, player);
  try {
    check_body(player);
    check_move({tick(), {player.begin(), player.end()}, {input.begin(), input.end()}}, patches,
               server_move);
    replay_old_moves();
  } catch (const BadMessage&) {  // NOLINT(bugprone-empty-catch): its WireCheck names the field
  }
}

// Checks the player's entity here too, because it is never sent if no other player is in view.
void GameChecker::check_body(detail::Words player) {
  const std::vector<detail::Word> body = game_.body(player);
  on_records(Part::entity, body);

  const auto [sent, received] = game_.places(player);
  const auto check = [&](const char* field, std::int64_t from, std::int64_t to,
                         std::int64_t max_error) {
    if (std::abs(from - to) <= max_error) return;
    wire(Part::entity)
        .fail(fmt::format("the Entity's place.{}", field), tick(),
              fmt::format("{} came back as {}", from, to));
  };
  const std::int32_t max_error = std::max(game_.info.view_range / min_steps_per_view, 1);
  check("space", sent.space, received.space, 0);
  check("x", sent.x, received.x, max_error);
  check("y", sent.y, received.y, max_error);
}

// Runs the move three ways, which must agree: on the server's own Player, on a deserialized Player,
// and on a deserialized Player and Map.
void GameChecker::check_move(Move move, const detail::Patches& patches,
                             const ServerMove& server_move) {
  using Variant = std::function<Outcome()>;
  const Variant own = [&] {
    PatchSandbox sandbox{move.patches, &patches};
    std::vector<detail::Word> after(move.player.size());
    server_move(sandbox, after);
    return Outcome{std::move(after), std::move(sandbox.edits)};
  };
  const Variant sent_player = [&] { return run(move, &patches, MapSource::server); };
  const Variant sent_map = [&] { return run(move, &patches, MapSource::client); };

  const std::array<std::pair<const Variant&, Outcome>, 3> variants{
      {{own, own()}, {sent_player, sent_player()}, {sent_map, sent_map()}}};
  const Outcome& with_own = variants[0].second;
  const Outcome& with_player = variants[1].second;
  const Outcome& with_map = variants[2].second;

  if (with_own == with_player && with_player == with_map) {
    if (physics_) physics_->check_move(move.player, with_own.player, move.tick);
    move.outcome = with_own;
    moves_.push_back(std::move(move));
    return;
  }

  // Rule out a nondeterministic `move` before blaming serialization: each variant must be
  // repeatable.
  for (const auto& [variant, first] : variants) {
    for (int i = 0; i < determinism_repeats; ++i) {
      if (const Outcome again = variant(); again != first) {
        return fail_nondeterministic(move.tick, first, again, "immediately");
      }
    }
  }
  if (with_own != with_player) {
    wire(Part::player)
        .fail("Player state that `move` uses", move.tick,
              "the server and a client get different results: " +
                  describe_differences(with_own, with_player));
  }
  if (with_player != with_map) {
    recorder_.fail("Map state that `move` uses is lost or changed in serialization",
                   fmt::format("at tick {}: the server and a client get different results: {}",
                               move.tick, describe_differences(with_player, with_map)));
  }
}

// Runs each move again a second later, as a client's reconciliation does. This finds a `move` that
// reads a clock, or state that the Rules change.
void GameChecker::replay_old_moves() {
  while (!moves_.empty() && tick() - moves_.front().tick >= game_.info.tick_rate) {
    Move move = std::move(moves_.front());
    moves_.pop_front();
    if (const Outcome again = run(move, nullptr, MapSource::server); again != move.outcome) {
      fail_nondeterministic(move.tick, move.outcome, again, "a second later");
    }
  }
}

GameChecker::Outcome GameChecker::run(Move& move, const detail::Patches* patches,
                                      MapSource map) const {
  PatchSandbox sandbox{move.patches, patches};
  std::vector<detail::Word> player = move.player;
  game_.move(player, move.input, map, sandbox);
  return {std::move(player), std::move(sandbox.edits)};
}

void GameChecker::fail_nondeterministic(Tick tick, const Outcome& first, const Outcome& again,
                                        std::string_view when) {
  recorder_.fail("`move` is not deterministic",
                 fmt::format("at tick {}: repeating the call {} gave a different result: {}", tick,
                             when, describe_differences(first, again)));
}

std::string GameChecker::describe_differences(const Outcome& one, const Outcome& other) const {
  std::vector<Difference> all = wire(Part::player).compare(one.player, other.player);

  PatchCopies both = one.edits;
  both.insert(other.edits.begin(), other.edits.end());
  for (const auto& [key, words] : both) {
    const bool in_one = one.edits.contains(key);
    if (in_one && other.edits.contains(key)) {
      const auto fields = wire(Part::patch).compare(words, other.edits.at(key));
      all.insert(all.end(), fields.begin(), fields.end());
    } else {
      all.push_back({fmt::format("the Patch at ({}, {})", key.x, key.y),
                     in_one ? "edited" : "unchanged", in_one ? "unchanged" : "edited"});
    }
  }

  return format_differences(all);
}

}  // namespace tickwire::lab
