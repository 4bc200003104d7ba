// Implements ClientHooks for one game, converting between the core's raw words and the game's
// types.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <deque>
#include <functional>
#include <limits>
#include <map>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "tickwire/detail/client_core.hpp"
#include "tickwire/detail/observer.hpp"
#include "tickwire/game.hpp"

namespace tickwire::detail {

template <Game G>
class ClientGlue final : public ClientHooks {
 public:
  explicit ClientGlue(typename G::Hello join_hello) : hello_{std::move(join_hello)} {}

  typename G::Map map{};
  std::deque<typename G::Message> inbox;
  std::map<std::pair<EntityId, Audience>, DetailOf<G>> details;
  std::vector<Correction<typename G::Player>> corrections;
  /// Valid only during `update`.
  const std::function<typename G::Input(int seat)>* controls = nullptr;
  Observer* observer = nullptr;

 private:
  using Player = typename G::Player;

  static constexpr std::size_t max_inbox_size = 16384;

  PayloadWriter hello() override { return to_payload(hello_); }

  void on_map(PayloadReader payload) override {
    if (observer != nullptr) observer->on_message(Part::map, payload);
    map = from_payload<typename G::Map>(payload);
  }

  void on_message(PayloadReader payload) override {
    if (observer != nullptr) observer->on_message(Part::message, payload);
    if (inbox.size() == max_inbox_size) inbox.pop_front();
    inbox.push_back(from_payload<typename G::Message>(payload));
  }

  void on_detail(EntityId id, Audience audience, std::optional<PayloadReader> value) override {
    if (!value) {
      details.erase({id, audience});
      return;
    }
    if (observer != nullptr) observer->on_message(Part::detail, *value);
    details.insert_or_assign({id, audience}, from_payload<DetailOf<G>>(*value));
    if (details.size() > max_client_details) throw BadMessage{"too many details"};
  }

  void on_correction(int seat, Words predicted, Words actual, double size) override {
    corrections.push_back({seat, from_words<Player>(predicted), from_words<Player>(actual), size});
  }

  void check(Words players, Words entities, Words status, Words patches) override {
    if (observer != nullptr) {
      observer->on_records(Part::player, players);
      observer->on_records(Part::entity, entities);
      observer->on_records(Part::status, status);
      observer->on_records(Part::patch, patches);
    }
    check_records<Player>(players);
    check_records<typename G::Entity>(entities);
    check_records<typename G::Status>(status);
    check_records<typename G::Patch>(patches);
  }

  void read_controls(int seat, std::span<Word> input) override {
    std::ranges::copy(to_words((*controls)(seat)), input.begin());
  }

  void move(std::span<Word> words, Words input, Patches& patches) override {
    auto player = from_words<Player>(words);
    Level<G> level{map, patches};
    G::move(player, from_words<typename G::Input>(input), level);
    std::ranges::copy(to_words(player), words.begin());
    if (observer != nullptr) observer->on_records(Part::player, words);
  }

  Mismatch compare(Words predicted, Words actual) override {
    using enum Mismatch::Kind;
    if (std::ranges::equal(predicted, actual)) return {};

    const auto ours = from_words<Player>(predicted);
    const auto theirs = from_words<Player>(actual);
    if (to_words(ours) == to_words(theirs)) return {};
    if (warp_of(ours) != warp_of(theirs)) return {warp};

    if constexpr (requires { G::error(ours, theirs); }) {
      // The size is never 0, because the core would then keep its prediction, including any wrong
      // field that `error` ignores.
      const double size = std::max(G::error(ours, theirs), std::numeric_limits<double>::min());
      return {size <= G::tolerance ? none : correction, size};
    } else {
      const Place a = G::place(G::body(ours));
      const Place b = G::place(G::body(theirs));
      return {correction, std::hypot(1.0 * a.x - b.x, 1.0 * a.y - b.y)};
    }
  }

  bool same_patch(Words one, Words other) override {
    return rewritten<typename G::Patch>(one) == rewritten<typename G::Patch>(other);
  }

  void check_body(Words body) override {
    if (observer != nullptr) observer->on_records(Part::body, body);
    check_records<BodyOf<G>>(body);
  }

  void check_controls(Words record) override {
    if (observer != nullptr) observer->on_records(Part::controls, record);
    check_records<ControlsOf<G>>(record);
  }

  std::vector<BodySpawn> step_bodies(BodyRows& rows, Patches& patches) override {
    return run_shared_step(rows, Level<G>{map, patches});
  }

  typename G::Hello hello_;
};

}  // namespace tickwire::detail
