#include "net/replication/snapshot_reader.hpp"

#include "net/wire/delta_words.hpp"
#include "net/wire/table_delta.hpp"

namespace tickwire {
namespace {

// More than fit in a datagram.
constexpr std::size_t max_patches_per_snapshot = 512;

}  // namespace

SnapshotContent SnapshotReader::read(Tick tick, wire::Snapshot::Reader snapshot,
                                     bool with_entities) {
  const Baseline& baseline = find_baseline(tick, snapshot.getBaselineAge());
  Baseline& tables = baselines_.push_back();
  tables.tick = tick;

  read_table(snapshot.getPlayers(), baseline.players, game_.player_words, max_seats, tables.players,
             deferred_);
  if (!deferred_.empty()) throw BadMessage{"a deferred player"};
  read_table(snapshot.getStatus(), baseline.status, game_.status_words, 1, tables.status,
             deferred_);
  read_table(with_entities ? snapshot.getEntities() : wire::Table::Reader{}, baseline.entities,
             game_.entity_words, max_entities_in_view, tables.entities, deferred_);
  read_patches(snapshot);
  return {tables, deferred_, patch_keys_, patch_words_};
}

const Baseline& SnapshotReader::find_baseline(Tick tick, Tick age) {
  static const Baseline empty_baseline;

  // The server never goes back to an older baseline.
  const Tick oldest = tick - (age == 0 ? max_baseline_age : age);
  while (!baselines_.empty() && baselines_[0].tick < oldest) baselines_.pop_front();

  if (age == 0) return empty_baseline;
  if (baselines_.empty() || baselines_[0].tick != oldest)
    throw BadMessage{"a delta against an unknown baseline"};
  return baselines_[0];
}

void SnapshotReader::read_patches(wire::Snapshot::Reader snapshot) {
  const auto keys = snapshot.getPatchKeys();
  if (keys.size() > max_patches_per_snapshot) throw BadMessage{"too many patches"};
  const DeltaWords words{snapshot.getPatchWords(), keys.size()};

  patch_keys_.clear();
  patch_words_.assign(keys.size() * game_.patch_words, 0);
  for (std::size_t i = 0; i < keys.size(); ++i) {
    patch_keys_.push_back({keys[i].getSpace(), keys[i].getX(), keys[i].getY()});
    words.apply(i, std::span{patch_words_}.subspan(i * game_.patch_words, game_.patch_words));
  }
}

}  // namespace tickwire
