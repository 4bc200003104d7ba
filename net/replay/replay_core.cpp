// Presents a Playback as a spectating client.
#include "tickwire/detail/replay_core.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "net/base/ticks.hpp"
#include "net/replay/playback.hpp"

namespace tickwire::detail {
namespace {

/// Runs `read`, and turns the cause of a failure into a text for the user.
template <typename Read>
auto naming_the_file(const std::filesystem::path& path, Read read) try {
  return read();
} catch (const BadMessage& error) {
  throw UsageError{fmt::format("cannot play {}: it is damaged ({})", path.string(), error.what())};
} catch (const Error& error) {
  throw UsageError{fmt::format("cannot play {}: {}", path.string(), error.what())};
}

[[noreturn]] void throw_no_seat() {
  throw std::out_of_range{"the client of a replay has no seat"};
}

/// A Level keeps its Patches for good, but each seek makes a new world.
class CurrentPatches final : public Patches {
 public:
  explicit CurrentPatches(const Playback& playback) : playback_{playback} {}

  [[nodiscard]] Words find(PatchKey key) const override {
    return playback_.world().patches.find(key);
  }
  void store(PatchKey key, Words words) override { playback_.world().patches.store(key, words); }

 private:
  const Playback& playback_;
};

class ReplayClient final : public ReplayCore {
 public:
  ReplayClient(const std::filesystem::path& path, const GameInfo& game, ClientHooks& hooks,
               SpaceOf space_of)
      : path_{path}, space_of_{space_of}, playback_{path, game, hooks} {
    update_space();
  }

  [[nodiscard]] Duration length() const override { return position_of(file().last_tick); }
  [[nodiscard]] Duration position() const override { return position_; }

  [[nodiscard]] Duration frame_position(int frames) const override {
    if (frames == 0) return position_;
    const Tick interval = file().game.tick_rate / file().game.snapshot_rate;
    // Frames are at the multiples of the interval, except for the first.
    Tick frame = tick_at(position_) / interval;
    const auto position_of_frame = [&](Tick number) {
      return position_of(std::max(number * interval, file().first_tick()));
    };
    if (frames < 0 && position_of_frame(frame) < position_) ++frame;
    return position_of_frame(frame + frames);
  }

  void advance(Duration elapsed) override {
    const Duration target = position_ + std::min(elapsed, length() - position_);
    try {
      naming_the_file(path_, [&] { playback_.play_to(tick_at(target)); });
    } catch (...) {
      move_to(std::max(position_, position_of(world().tick)));
      throw;
    }
    move_to(target);
  }

  void seek(Duration position) override {
    const Duration target = std::clamp(position, Duration::zero(), length());
    naming_the_file(path_, [&] { playback_.seek(tick_at(target)); });
    move_to(target);
  }

  [[nodiscard]] std::span<const ReplayMark> marks() const override { return file().marks; }
  [[nodiscard]] bool complete() const override { return file().complete; }
  [[nodiscard]] int total_players() const override { return file().total_players; }

  [[nodiscard]] Words status() const override { return world().status; }
  Patches& patches() override { return patches_; }
  [[nodiscard]] std::span<const EntityId> players() const override { return world().players; }
  [[nodiscard]] bool spectating() const override { return true; }

  [[nodiscard]] double shown_game_tick() const override {
    const Tick tick = tick_at(position_);
    return static_cast<double>(tick) + rate_.ticks(position_ - position_of(tick));
  }

  void watch(const Viewpoint& viewpoint) override {
    viewpoint_ = viewpoint;
    update_space();
  }

  std::span<const SamplePair> entities() override {
    pairs_.clear();
    world().entities.for_each([&](EntityId id, Words record) {
      const SamplePair pair = pair_of(id, record);
      if (space_of_(pair) == space_) pairs_.push_back(pair);
    });
    return pairs_;
  }

  // The rest concerns a connection or a seat, and a replay has neither.

  void update() override {}
  void wait() override {}
  [[nodiscard]] Time next_update() const override { return Time::max(); }
  void leave() override {}
  [[nodiscard]] ClientState state() const override { return ClientState::playing; }
  [[nodiscard]] const Ending& ending() const override { return ending_; }
  [[nodiscard]] std::optional<ServerSecurity> security() const override { return ServerSecurity{}; }
  [[nodiscard]] ClientStats stats() const override { return {}; }
  [[nodiscard]] LinkHistory link_history() const override { return {}; }
  void set_link(const TwoWayLink& /*link*/) override {}
  void set_aids(Aids /*aids*/) override {}
  bool send(const PayloadWriter& /*request*/) override { return false; }
  bool add_partner(const PayloadWriter& /*hello*/) override { return false; }
  bool drop_partner() override { return false; }
  std::optional<std::string> take_partner_refusal() override { return std::nullopt; }
  std::optional<Blob> receive_blob() override { return std::nullopt; }
  [[nodiscard]] std::optional<BlobProgress> blob_progress() const override { return std::nullopt; }
  [[nodiscard]] int seats() const override { return 0; }
  [[nodiscard]] EntityId id(int /*seat*/) const override { throw_no_seat(); }
  [[nodiscard]] Words player(int /*seat*/) const override { throw_no_seat(); }
  [[nodiscard]] Words confirmed_player(int /*seat*/) const override { throw_no_seat(); }
  std::span<const PredictionLayer> prediction_layers(int /*seat*/) override { throw_no_seat(); }

 private:
  [[nodiscard]] const ReplayFile& file() const { return playback_.file(); }
  [[nodiscard]] const WorldState& world() const { return playback_.world(); }

  [[nodiscard]] Duration position_of(Tick tick) const {
    return rate_.span(tick - file().first_tick());
  }
  [[nodiscard]] Tick tick_at(Duration position) const {
    return file().first_tick() + rate_.whole_ticks(position);
  }

  void move_to(Duration position) {
    position_ = position;
    update_space();
  }

  [[nodiscard]] SamplePair pair_of(EntityId id, Words record) const {
    const std::optional<WorldChanges>& next = playback_.next();
    const std::optional<std::size_t> row = next ? next->entities.find(id) : std::nullopt;
    // `blend` takes what it cannot interpolate from the second state, which must not show early.
    const Duration elapsed = position_ - position_of(world().tick);
    if (!row || elapsed == Duration::zero()) return {id, record, record, {}};

    const double share = rate_.ticks(elapsed) / static_cast<double>(next->tick - world().tick);
    const auto parts = static_cast<std::int32_t>(share * Fraction::whole);
    return {id, record, next->entities.row(*row), {parts}};
  }

  void update_space() {
    if (viewpoint_.place) {
      space_ = viewpoint_.place->space;
      return;
    }
    const bool chosen = viewpoint_.followed != EntityId{} || world().players.empty();
    const EntityId followed = chosen ? viewpoint_.followed : world().players.front();
    const Words record = world().entities.find(followed);
    if (!record.empty()) space_ = space_of_(pair_of(followed, record));
  }

  std::filesystem::path path_;
  SpaceOf space_of_;
  Playback playback_;
  CurrentPatches patches_{playback_};
  TickRate rate_{file().game.tick_rate};
  Duration position_{};
  Viewpoint viewpoint_;
  std::uint8_t space_ = 0;
  std::vector<SamplePair> pairs_;
  Ending ending_;
};

}  // namespace

std::unique_ptr<ReplayCore> open_replay(const std::filesystem::path& file, const GameInfo& game,
                                        ClientHooks& hooks, SpaceOf space_of) {
  validate_game(game);
  return naming_the_file(
      file, [&] { return std::make_unique<ReplayClient>(file, game, hooks, space_of); });
}

}  // namespace tickwire::detail
