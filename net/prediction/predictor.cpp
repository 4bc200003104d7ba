#include "net/prediction/predictor.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "net/prediction/easing.hpp"

namespace tickwire {
namespace {

using detail::Mismatch;

constexpr Duration error_smoothing_time = std::chrono::milliseconds{100};
constexpr std::size_t max_fading_predictions = 8;

}  // namespace

void Predictor::advance(const Command& command, Time now) {
  last_advance_ = now;
  patches_.hide_edits(false);
  for (std::size_t index = 0; index < seats_.size(); ++index) {
    auto& fading = seats_[index].fading;
    std::erase_if(fading, [&](const FadingPrediction& old) {
      return now - old.corrected_at >= error_smoothing_time;
    });
    for (FadingPrediction& old : fading) step(old.states, command, index);
  }
  shared_.begin_tick(command, now);
  predict(command);
  patches_.hide_edits(!prediction_shown_);
}

detail::Mismatch Predictor::reconcile(const SnapshotContent& snapshot, BodySet bodies,
                                      EntityId first_seat, CommandNumber last_processed,
                                      std::span<const Command> pending, Time now) {
  last_snapshot_ = now;
  const Table& players = snapshot.tables.players;
  const bool needs_replay =
      sync_seats(players, first_seat) || patches_.has_edits() || !snapshot.patch_keys.empty();
  confirm_patches(snapshot);

  Mismatch worst{patches_.matches_server(last_processed, hooks_) ? Mismatch::Kind::none
                                                                 : Mismatch::Kind::correction};
  for (SeatState& seat : seats_) {
    const detail::Mismatch found =
        confirm(seat, players.row(players.find(seat.id).value()), last_processed, now);
    worst = {std::max(worst.kind, found.kind), std::max(worst.size, found.size)};
  }

  const bool rolled_back = shared_.roll_back(std::move(bodies), last_processed);
  if (needs_replay || rolled_back || worst.kind != Mismatch::Kind::none || worst.size > 0) {
    replay(pending);
  }
  shared_.ease_rollback(now);
  if (std::exchange(resumed_, false)) worst.kind = Mismatch::Kind::warp;
  return worst;
}

void Predictor::confirm_patches(const SnapshotContent& snapshot) {
  for (std::size_t i = 0; i < snapshot.patch_keys.size(); ++i) {
    patches_.confirm(snapshot.patch_keys[i],
                     snapshot.patch_words.subspan(i * game_.patch_words, game_.patch_words));
  }
}

void Predictor::show_prediction(bool shown) {
  prediction_shown_ = shown;
  patches_.hide_edits(!shown);
}

std::span<const detail::PredictionLayer> Predictor::prediction_layers(int seat, Time now) {
  const SeatState& state = state_of(seat);
  const Duration tick = TickRate{game_.tick_rate}.span(1);
  layers_.clear();

  Fraction weight{Fraction::whole};
  const auto add = [&](const StatePair& states, Fraction progress) {
    layers_.push_back({words(states.previous), words(states.current), progress, weight});
  };
  if (!prediction_shown_) {
    add(state.confirmed,
        fraction_of(now - last_snapshot_, tick * game_.tick_rate / game_.snapshot_rate));
    return layers_;
  }

  const Fraction progress = fraction_of(now - last_advance_, tick);
  for (const FadingPrediction& old : state.fading) {
    add(old.states, progress);
    weight = smoothstep(fraction_of(now - old.corrected_at, error_smoothing_time));
  }
  add(state.predicted, progress);
  return layers_;
}

const Predictor::SeatState& Predictor::state_of(int seat) const {
  if (seat >= 0 && seat < seats()) return seats_[seat];
  if (seats_.empty()) {
    throw std::out_of_range{
        "the client has no player, since it is still connecting or joined without one; check "
        "Client::seats first"};
  }
  throw std::out_of_range{
      fmt::format("the client has no seat {}; Client::seats is {}", seat, seats())};
}

void Predictor::step(StatePair& states, const Command& command, std::size_t seat) {
  states.previous = states.current;
  hooks_.move({states.current.data(), game_.player_words},
              {command.inputs[seat].data(), game_.input_words}, patches_);
}

// Runs both seats for one command before the next command, as the server does, since both seats may
// edit the same patch.
void Predictor::predict(const Command& command) {
  patches_.set_current_command(command.number);
  for (std::size_t index = 0; index < seats_.size(); ++index) {
    step(seats_[index].predicted, command, index);
  }
  patches_.set_current_command(std::nullopt);

  shared_.predict(command, local_players());
  for (SeatState& seat : seats_) seat.history.push_back({command.number, seat.predicted.current});
}

LocalPlayers Predictor::local_players() {
  LocalPlayers players;
  for (std::size_t index = 0; index < seats_.size(); ++index) {
    SeatState& seat = seats_[index];
    players[index] = {seat.id, {seat.predicted.current.data(), game_.player_words}};
  }
  return players;
}

// Returns true if a seat was added or removed.
bool Predictor::sync_seats(const Table& players, EntityId first_seat) {
  if (!players.find(first_seat)) throw BadMessage{"a snapshot without our player"};
  const std::size_t gone =
      std::erase_if(seats_, [&](const SeatState& seat) { return !players.find(seat.id); });
  const std::size_t kept = seats_.size();

  for (const EntityId id : {first_seat, players.ids.front(), players.ids.back()}) {
    if (std::ranges::find(seats_, id, &SeatState::id) != seats_.end()) continue;
    State state{};
    std::ranges::copy(players.row(*players.find(id)), state.begin());
    seats_.push_back({.id = id, .confirmed = {state, state}, .predicted = {state, state}});
  }
  return gone > 0 || seats_.size() > kept;
}

detail::Mismatch Predictor::confirm(SeatState& seat, detail::Words actual,
                                    CommandNumber last_processed, Time now) {
  const auto pending =
      std::ranges::upper_bound(seat.history, last_processed, {}, &PredictedState::command);
  const State& expected =
      pending == seat.history.begin() ? seat.confirmed.current : std::prev(pending)->after;
  const detail::Mismatch mismatch = hooks_.compare(words(expected), actual);
  if (mismatch.kind == Mismatch::Kind::correction && !resumed_) {
    hooks_.on_correction(static_cast<int>(&seat - seats_.data()), words(expected), actual,
                         mismatch.size);
  }

  seat.history.erase(seat.history.begin(), pending);
  seat.confirmed.previous = seat.confirmed.current;
  std::ranges::copy(actual, seat.confirmed.current.begin());

  if (mismatch.kind == Mismatch::Kind::warp) seat.fading.clear();
  if (mismatch.kind == Mismatch::Kind::correction && seat.fading.size() < max_fading_predictions) {
    seat.fading.push_back({seat.predicted, now});
  }
  return mismatch;
}

void Predictor::replay(std::span<const Command> pending) {
  patches_.clear_edits();
  patches_.hide_edits(false);
  for (SeatState& seat : seats_) {
    seat.history.clear();
    if (seat.predicted.current != seat.confirmed.current)
      seat.predicted.previous = seat.confirmed.current;
    seat.predicted.current = seat.confirmed.current;
  }
  shared_.set_players(local_players());
  for (const Command& command : pending) predict(command);
  patches_.hide_edits(!prediction_shown_);
}

}  // namespace tickwire
