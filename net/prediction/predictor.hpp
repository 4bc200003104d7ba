// Runs our own players ahead of the server, and puts them right when it disagrees.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "net/prediction/predicted_patches.hpp"
#include "net/replication/snapshot_reader.hpp"
#include "net/wire/command.hpp"
#include "tickwire/detail/client_core.hpp"

namespace tickwire {

class Predictor {
 public:
  Predictor(const detail::GameInfo& game, detail::ClientHooks& hooks)
      : game_{game}, hooks_{hooks} {}

  /// `now` is when the command's tick was due.
  void advance(const Command& command, Time now);

  /// Restarts from the snapshot, in which command `last_processed` was the last applied, and
  /// replays the `pending` ones after it. Gives the worst way in which the snapshot differed from
  /// the prediction.
  detail::Mismatch reconcile(const SnapshotContent& snapshot, EntityId first_seat,
                             CommandNumber last_processed, std::span<const Command> pending,
                             Time now);

  /// When off, players and patches are shown as the server last had them.
  void show_prediction(bool shown);

  [[nodiscard]] int seats() const { return static_cast<int>(seats_.size()); }
  [[nodiscard]] EntityId id(int seat) const { return seats_.at(seat).id; }
  [[nodiscard]] detail::Words player(int seat) const {
    return words(seats_.at(seat).predicted.current);
  }
  [[nodiscard]] detail::Words confirmed(int seat) const {
    return words(seats_.at(seat).confirmed.current);
  }
  detail::Patches& patches() { return patches_; }

  std::span<const detail::PredictionLayer> prediction_layers(int seat, Time now);

 private:
  using State = std::array<detail::Word, max_player_words>;

  /// The last two states, to draw between.
  struct StatePair {
    State previous{};
    State current{};
  };

  /// A prediction that proved wrong. It runs on for a moment while the picture eases away from it,
  /// which needs nothing of the game but `move` and `blend`.
  struct FadingPrediction {
    StatePair states;
    Time corrected_at;
  };

  struct PredictedState {
    CommandNumber command = 0;
    State after{};
  };

  struct SeatState {
    EntityId id{};
    StatePair confirmed;
    StatePair predicted;
    /// One for each pending command.
    std::vector<PredictedState> history;
    std::vector<FadingPrediction> fading;
  };

  [[nodiscard]] detail::Words words(const State& state) const {
    return {state.data(), game_.player_words};
  }
  void step(StatePair& states, const Command& command, std::size_t seat);
  void predict(const Command& command);
  bool sync_seats(const Table& players, EntityId first_seat);
  detail::Mismatch confirm(SeatState& seat, detail::Words actual, CommandNumber last_processed,
                           Time now);
  void replay(std::span<const Command> pending);

  detail::GameInfo game_;
  detail::ClientHooks& hooks_;
  std::vector<SeatState> seats_;
  PredictedPatches patches_;
  bool prediction_shown_ = true;
  Time last_advance_;
  Time last_snapshot_;
  std::vector<detail::PredictionLayer> layers_;
};

}  // namespace tickwire
