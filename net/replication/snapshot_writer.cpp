#include "net/replication/snapshot_writer.hpp"

#include <algorithm>
#include <array>

#include "net/wire/delta_words.hpp"
#include "tickwire/detail/per_thread.hpp"

namespace tickwire {
namespace {

// An upper bound on a snapshot's packed size without its tables and patches.
constexpr std::size_t packed_envelope_bytes = 80;
// Listing the removal of a whole interest set would crowd out everything else. If a delta leaves
// less room than this, the snapshot is sent without a baseline.
constexpr std::size_t min_free_bytes = 256;
// Even a congested client needs the patches that its prediction can reach.
constexpr std::size_t min_urgent_patch_bytes = 256;
// Older baselines save little, and keeping them costs memory for each silent client.
constexpr std::chrono::milliseconds baseline_lifetime{2500};

void write_patches(const ReplicatedState& state, const std::vector<PatchKey>& keys,
                   wire::Snapshot::Builder snapshot) {
  if (keys.empty()) return;
  thread_local auto& records = detail::new_for_thread<std::vector<detail::Words>>();
  records.clear();

  auto list = snapshot.initPatchKeys(keys.size());
  for (std::size_t i = 0; i < keys.size(); ++i) {
    list[i].setSpace(keys[i].space);
    list[i].setX(keys[i].x);
    list[i].setY(keys[i].y);
    records.push_back(state.patches.find_uncached(keys[i]));
  }
  write_delta_words(
      keys.size(), state.game.patch_words,
      [&](std::size_t row, std::size_t column) { return records[row][column]; },
      [&](std::size_t size) { return snapshot.initPatchWords(size); });
}

}  // namespace

std::size_t SnapshotWriter::write(const ReplicatedState& state, const Recipient& recipient,
                                  std::size_t budget_bytes, wire::Snapshot::Builder snapshot) {
  const Table& players = recipient.players;
  const Table& status = recipient.status;
  budget_bytes -= std::min(recipient.body_bytes, budget_bytes / 2);
  static const SentSnapshot empty_baseline;
  thread_local auto& player_delta = detail::new_for_thread<TableDelta>();
  thread_local auto& status_delta = detail::new_for_thread<TableDelta>();
  thread_local auto& entity_delta = detail::new_for_thread<EntityDelta>();

  // Returns the bytes left for patches, the entities' delta words and the ids of new entities.
  const auto compare_with = [&](const SentSnapshot& baseline) {
    player_delta.compare(baseline.players, players);
    status_delta.compare(baseline.status, status);
    entity_delta.match_baseline(baseline.entities, state.tick - baseline.tick, interest_.ids());

    const std::size_t fixed = packed_envelope_bytes + recipient.body_bytes + player_delta.bytes() +
                              status_delta.bytes() + packed_table_pointers_bytes +
                              packed_ids_bytes(entity_delta.removed()) +
                              packed_flags_bytes(interest_.ids().size());
    return max_packet_bytes_ - std::min(fixed, max_packet_bytes_);
  };

  const SentSnapshot* baseline = find_baseline(state);
  std::size_t free_bytes = baseline == nullptr ? 0 : compare_with(*baseline);
  if (free_bytes < min_free_bytes) {
    baseline = nullptr;
    free_bytes = compare_with(empty_baseline);
  }

  SentSnapshot& sent = sent_.push_back();
  sent.tick = state.tick;
  sent.players = players;
  sent.status = status;
  count_in_flight();

  std::array<Place, max_seats> viewers;
  std::ranges::transform(recipient.viewers, viewers.begin(), &Viewer::place);
  const std::size_t patch_bytes =
      patch_sender_.choose(state, std::span{viewers}.first(recipient.viewers.size()),
                           {.urgent_bytes = std::max(budget_bytes, min_urgent_patch_bytes),
                            .background_bytes = budget_bytes / 2,
                            .total_bytes = free_bytes},
                           sent.patches);

  const EntityBudget entity_budget{
      .soft_limit_bytes = budget_bytes - std::min(patch_bytes, budget_bytes / 2),
      .hard_limit_bytes = free_bytes - patch_bytes};
  const std::size_t entity_bytes =
      entity_delta.choose(state.entities, interest_, entity_budget, sent.entities);

  snapshot.setTick(static_cast<std::uint32_t>(state.tick));
  snapshot.setBaselineAge(baseline == nullptr ? 0 : state.tick - baseline->tick);
  if (player_delta.changed()) player_delta.write(snapshot.initPlayers());
  if (entity_delta.changed()) entity_delta.write(snapshot.initEntities());
  if (status_delta.changed()) status_delta.write(snapshot.initStatus());
  write_patches(state, sent.patches, snapshot);
  return recipient.body_bytes + patch_bytes + entity_bytes;
}

bool SnapshotWriter::acknowledge(Tick tick) {
  if (sent_.empty() || tick > sent_.back().tick) {
    throw BadMessage{"an acknowledgement of a snapshot never sent"};
  }
  if (tick <= acknowledged_) return false;
  acknowledged_ = tick;

  std::size_t older = 0;
  while (sent_[older].tick < tick) ++older;
  sent_.pop_front(older);
  count_in_flight();
  if (sent_[0].tick == tick) patch_sender_.acknowledge(tick, sent_[0].patches);
  return true;
}

SnapshotWriter::InFlight SnapshotWriter::in_flight(Tick now) const {
  return {in_flight_, in_flight_ > 0 ? now - oldest_in_flight_ : 0};
}

void SnapshotWriter::count_in_flight() {
  const std::size_t first = sent_[0].tick == acknowledged_ ? 1 : 0;
  in_flight_ = sent_.size() - first;
  if (in_flight_ > 0) oldest_in_flight_ = sent_[first].tick;
}

void SnapshotWriter::prefetch_for_acknowledge(std::size_t depth) const {
  // It reads the snapshots' ticks, and not their contents.
  if (depth < 3) sent_.prefetch_ends(depth);
}

void SnapshotWriter::prefetch_for_write(std::size_t depth) const {
  sent_.prefetch_ends(depth);
  if (depth == 1) interest_.prefetch_members();
}

void SnapshotWriter::SentSnapshot::prefetch_contents() const {
  players.prefetch_contents();
  status.prefetch_contents();
  prefetch_elements(entities.ids);
  prefetch_elements(entities.ages);
}

const SnapshotWriter::SentSnapshot* SnapshotWriter::find_baseline(const ReplicatedState& state) {
  const Tick lifetime = TickRate{state.game.tick_rate}.whole_ticks(baseline_lifetime);
  const Tick oldest = state.tick - std::min(lifetime, max_baseline_age);
  while (!sent_.empty() && sent_[0].tick < oldest) sent_.pop_front();
  if (sent_.empty() || sent_[0].tick != acknowledged_) return nullptr;

  const Tick oldest_row = sent_[0].tick - sent_[0].entities.oldest_row_age;
  return state.tick - oldest_row <= EntityStore::max_age ? &sent_[0] : nullptr;
}

}  // namespace tickwire
