#include "replication/snapshot_writer.hpp"

#include <array>

#include "replication/delta_words.hpp"
#include "replication/entity_selection.hpp"
#include "transport/enet_screen.hpp"

namespace tickwire {
namespace {

// The most that a snapshot packs to without its tables and patches.
constexpr std::size_t packed_envelope = 80;
// A full view's removals would crowd out all else, so past this a snapshot starts afresh.
constexpr std::size_t least_free_bytes = 256;
// Even a congested client must hear of the ground under its feet.
constexpr std::size_t least_urgent_patch_bytes = 256;

struct Tables {
  const Table* players;
  const Table* entities;
  const Table* status;
};

struct Deltas {
  TableDelta players;
  TableDelta entities;
  TableDelta status;

  /// Gives the room left for patches and for the entities' words and arrivals.
  std::size_t compare(const Tables& baseline, const Tables& current) {
    players.compare(*baseline.players, *current.players);
    entities.compare(*baseline.entities, *current.entities);
    status.compare(*baseline.status, *current.status);

    const std::size_t fixed = packed_envelope + players.bytes() + status.bytes() +
                              packed_table_pointers + packed_ids(entities.removed()) +
                              packed_flags(current.entities->size());
    return max_unreliable_bytes - std::min(fixed, max_unreliable_bytes);
  }
};

const Table& entities_of(const Baseline& sent, const Scene& scene, Table& scratch) {
  if (!sent.entities.words.empty()) return sent.entities;
  scene.entities.copy(sent.tick, sent.entities.ids, scratch);
  return scratch;
}

void write_patches(const Scene& scene, const std::vector<PatchKey>& keys,
                   wire::Snapshot::Builder snapshot) {
  if (keys.empty()) return;
  thread_local std::vector<detail::Words> records;
  records.clear();

  auto list = snapshot.initPatchKeys(keys.size());
  for (std::size_t i = 0; i < keys.size(); ++i) {
    list[i].setSpace(keys[i].space);
    list[i].setX(keys[i].x);
    list[i].setY(keys[i].y);
    records.push_back(scene.patches.find(keys[i]));
  }
  write_delta_words(
      keys.size(), scene.game.patch_words,
      [&](std::size_t row, std::size_t column) { return records[row][column]; },
      [&](std::size_t size) { return snapshot.initPatchWords(size); });
}

}  // namespace

std::size_t SnapshotWriter::write(Scene& scene, const Table& players, const Table& status,
                                  std::size_t budget_bytes, wire::Snapshot::Builder snapshot) {
  static const Table empty;
  static const Tables nothing{&empty, &empty, &empty};
  thread_local Table old_entities;
  thread_local Table entities;
  thread_local Deltas deltas;
  thread_local Deferred deferred;

  const Sent* baseline = find_baseline(scene);
  Tables before = nothing;
  if (baseline != nullptr) {
    before = {&baseline->players, &entities_of(*baseline, scene, old_entities), &baseline->status};
  }

  view_.update(scene, players.ids);
  scene.entities.copy(scene.tick, view_.ids(), entities);
  const Tables now{&players, &entities, &status};
  std::size_t free_bytes = deltas.compare(before, now);
  if (free_bytes < least_free_bytes) {
    baseline = nullptr;
    before = nothing;
    free_bytes = deltas.compare(before, now);
  }

  Sent& sent = sent_.push_back();
  sent.tick = scene.tick;
  sent.players = players;
  sent.status = status;

  std::array<Place, max_seats> eyes;
  for (std::size_t i = 0; i < players.size(); ++i) eyes[i] = scene.entities.place(players.ids[i]);
  const std::size_t patch_bytes =
      patch_feed_.choose(scene, std::span{eyes}.first(players.size()),
                         {.urgent_bytes = std::max(budget_bytes, least_urgent_patch_bytes),
                          .leisurely_bytes = budget_bytes / 2,
                          .total_bytes = free_bytes},
                         sent.patches);

  const EntityRoom room{.budget_bytes = budget_bytes - std::min(patch_bytes, budget_bytes / 2),
                        .total_bytes = free_bytes - patch_bytes};
  std::size_t entity_bytes = deltas.entities.word_bytes();
  if (entity_bytes <= room.budget_bytes &&
      entity_bytes + packed_ids(deltas.entities.arrived()) <= room.total_bytes) {
    deferred.clear();
    view_.all_sent();
    sent.entities.ids = entities.ids;
    sent.entities.words.clear();
  } else {
    entity_bytes = select_entities(view_.members(), deltas.entities, room, entities, deferred);
    deltas.entities.compare(*before.entities, entities);
    sent.entities = entities;
  }

  snapshot.setTick(static_cast<std::uint32_t>(scene.tick));
  snapshot.setBaselineAge(baseline == nullptr ? 0 : scene.tick - baseline->tick);
  if (deltas.players.changed()) deltas.players.write(snapshot.initPlayers(), {});
  if (deltas.entities.changed() || !deferred.empty()) {
    deltas.entities.write(snapshot.initEntities(), deferred);
  }
  if (deltas.status.changed()) deltas.status.write(snapshot.initStatus(), {});
  write_patches(scene, sent.patches, snapshot);
  return patch_bytes + entity_bytes;
}

void SnapshotWriter::prefetch() const {
  tickwire::prefetch(view_.ids());
  if (!sent_.empty()) sent_[0].prefetch();
  if (const Sent* const spare = sent_.spare()) spare->prefetch();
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
  if (sent_[0].tick == tick) patch_feed_.acknowledge(tick, sent_[0].patches);
  return true;
}

SnapshotWriter::UnderWay SnapshotWriter::under_way(Tick now) const {
  const std::size_t first = !sent_.empty() && sent_[0].tick == acknowledged_ ? 1 : 0;
  return {sent_.size() - first, first < sent_.size() ? now - sent_[first].tick : 0};
}

const SnapshotWriter::Sent* SnapshotWriter::find_baseline(const Scene& scene) {
  const Tick remembered = TickRate{scene.game.tick_rate}.whole_ticks(EntityStore::history_length);
  const Tick oldest = scene.tick - std::min(remembered, max_baseline_age);
  while (!sent_.empty() && sent_[0].tick < oldest) sent_.pop_front();
  return !sent_.empty() && sent_[0].tick == acknowledged_ ? &sent_[0] : nullptr;
}

}  // namespace tickwire
