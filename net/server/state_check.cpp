#include "net/server/state_check.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "net/replication/nearest_search.hpp"

namespace tickwire {
namespace {

using detail::Word;
using Disagreement = std::optional<std::string>;

std::vector<Word> player_words(const ReplicatedState& state, detail::ServerHooks& hooks,
                               EntityId id) {
  std::vector<Word> words(state.game.player_words);
  hooks.write_player(id, words);
  return words;
}

// Uses positions rather than the server's interest set, so that a bug in that set shows too.
Disagreement compare_entities(const ReplicatedState& state, const Session& session,
                              std::span<const Place> viewers, const Table& shown) {
  const auto in_range = [&](EntityId id, double share_of_range) {
    const Place place = state.entities.place(id);
    const double range = state.game.view_range * share_of_range;
    return std::ranges::any_of(session.seats, [&](Seat seat) {
      const Place viewer = viewers[seat.index];
      if (viewer.space != place.space) return false;
      const Interest interest = state.interest_hook ? state.interest_hook(seat, id) : Interest{};
      const std::optional<double> squared = weighted_squared_distance(interest, viewer, place);
      return squared && *squared <= range * range;
    });
  };

  for (std::size_t row = 0; row < shown.size(); ++row) {
    const EntityId id = shown.ids[row];
    const auto number = static_cast<std::size_t>(id);
    if (number >= state.entities.id_limit() || !state.entities.in_play(id) || !in_range(id, 1.25)) {
      return fmt::format("the client still shows entity {}", number);
    }
    if (!std::ranges::equal(shown.row(row), state.entities.words(id))) {
      return fmt::format("entity {} differs", number);
    }
  }

  if (shown.size() >= max_entities_in_view / viewers.size()) return std::nullopt;
  for (const EntityId id : state.entities.ids_in_play()) {
    const bool own = id == session.seats.front().id || id == session.seats.back().id;
    if (!own && in_range(id, 1) && !shown.find(id)) {
      return fmt::format("the client lacks entity {}", static_cast<int>(id));
    }
  }
  return std::nullopt;
}

}  // namespace

std::uint64_t hash_world(const ReplicatedState& state, const Sessions& sessions,
                         detail::ServerHooks& hooks) {
  // FNV-1a over words, with a shift so that high bits reach the low ones.
  std::uint64_t hash = 0xCBF2'9CE4'8422'2325;
  const auto add = [&](Word key, detail::Words words) {
    hash = (hash ^ key) * 0x100'0000'01B3;
    for (const Word word : words) hash = (hash ^ hash >> 32 ^ word) * 0x100'0000'01B3;
  };

  for (const Seat seat : sessions.seats_in_play()) {
    add(static_cast<Word>(seat.id), player_words(state, hooks, seat.id));
  }
  for (const EntityId id : state.entities.ids_in_play()) {
    add(static_cast<Word>(id), state.entities.words(id));
  }
  for (const PatchKey key : state.patches.sorted_keys()) add(key.space, state.patches.find(key));
  return hash;
}

Disagreement find_disagreement(const ReplicatedState& state, const Sessions& sessions,
                               detail::ServerHooks& hooks, InspectableClient& client) {
  if (client.seats() == 0) return "the client has no player";
  const auto seats = sessions.seats_in_play();
  const auto first_seat = std::ranges::find(seats, client.id(0), &Seat::id);
  if (first_seat == seats.end()) return "the client's player is not in play";
  const Session& session = *sessions.find(first_seat->client);
  if (std::ssize(session.seats) != client.seats()) return "the number of seats differs";

  std::vector<Place> viewers;
  for (const Seat seat : session.seats) {
    if (!std::ranges::equal(client.player(seat.index), player_words(state, hooks, seat.id))) {
      return fmt::format("player {} differs", static_cast<int>(seat.id));
    }
    viewers.push_back(state.entities.place(seat.id));
  }

  if (Disagreement found = compare_entities(state, session, viewers, client.newest_entities())) {
    return found;
  }
  if (state.game.patch_words == 0) return std::nullopt;
  for (const PatchKey key : PatchSender::in_view(state.game, viewers)) {
    if (!std::ranges::equal(client.patches().find(key), state.patches.find(key))) {
      return fmt::format("patch ({}, {}) of space {} differs", key.x, key.y, key.space);
    }
  }
  return std::nullopt;
}

}  // namespace tickwire
