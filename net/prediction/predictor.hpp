// Client-side prediction of the local players, with server reconciliation and error smoothing.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "net/base/prefetch.hpp"
#include "net/prediction/predicted_patches.hpp"
#include "net/prediction/shared_predictor.hpp"
#include "net/replication/snapshot_reader.hpp"
#include "net/wire/command.hpp"
#include "tickwire/detail/client_core.hpp"

namespace tickwire {

class Predictor {
 public:
  Predictor(const detail::GameInfo& game, detail::ClientHooks& hooks)
      : game_{game}, hooks_{hooks} {}

  /// Predicts one new command. `now` is when the command's tick was due.
  void advance(const Command& command, Time now);

  /// Restarts from the snapshot, which includes the commands up to `last_processed`, and replays
  /// the `pending` commands. Returns the worst mismatch between the snapshot and the prediction.
  detail::Mismatch reconcile(const SnapshotContent& snapshot, BodySet bodies, EntityId first_seat,
                             CommandNumber last_processed, std::span<const Command> pending,
                             Time now);

  /// The next snapshot follows a resume, and so counts as a warp.
  void on_resume() { resumed_ = true; }

  /// Takes only the snapshot's patches, for a client that has no player.
  void confirm_patches(const SnapshotContent& snapshot);

  /// When off, players and patches are shown as in the newest snapshot.
  void show_prediction(bool shown);

  [[nodiscard]] int seats() const { return static_cast<int>(seats_.size()); }
  [[nodiscard]] EntityId id(int seat) const { return state_of(seat).id; }
  [[nodiscard]] detail::Words player(int seat) const {
    return words(state_of(seat).predicted.current);
  }
  [[nodiscard]] detail::Words confirmed(int seat) const {
    return words(state_of(seat).confirmed.current);
  }
  detail::Patches& patches() { return patches_; }
  SharedPredictor& shared() { return shared_; }

  std::span<const detail::PredictionLayer> prediction_layers(int seat, Time now);
  void prefetch_seats() const { prefetch_elements(seats_); }

 private:
  using State = std::array<detail::Word, max_player_words>;

  /// A player on two consecutive ticks or snapshots. Frames are drawn between the two states.
  struct StatePair {
    State previous{};
    State current{};
  };

  /// Error smoothing. A prediction that was corrected keeps running for a moment, while the drawn
  /// player blends from it to the new prediction. This needs only the game's `move` and `blend`.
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
    /// The predicted state after each pending command.
    std::vector<PredictedState> history;
    std::vector<FadingPrediction> fading;
  };

  [[nodiscard]] detail::Words words(const State& state) const {
    return {state.data(), game_.player_words};
  }
  /// Throws std::out_of_range, with the likely cause.
  [[nodiscard]] const SeatState& state_of(int seat) const;
  void step(StatePair& states, const Command& command, std::size_t seat);
  void predict(const Command& command);
  LocalPlayers local_players();
  bool sync_seats(const Table& players, EntityId first_seat);
  detail::Mismatch confirm(SeatState& seat, detail::Words actual, CommandNumber last_processed,
                           Time now);
  void replay(std::span<const Command> pending);

  detail::GameInfo game_;
  detail::ClientHooks& hooks_;
  std::vector<SeatState> seats_;
  PredictedPatches patches_;
  SharedPredictor shared_{game_, hooks_, patches_};
  bool prediction_shown_ = true;
  bool resumed_ = false;
  Time last_advance_;
  Time last_snapshot_;
  std::vector<detail::PredictionLayer> layers_;
};

}  // namespace tickwire
