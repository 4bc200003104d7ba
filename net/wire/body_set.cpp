#include "net/wire/body_set.hpp"

#include <algorithm>
#include <functional>

#include "net/wire/delta_words.hpp"
#include "net/wire/table_delta.hpp"

namespace tickwire {
namespace {

using detail::ControlsWords;
using IdList = capnp::List<std::uint16_t>;

// A body's id and its count of Controls, with their share of the packing's tags.
constexpr std::size_t packed_body_header_bytes = 4;

ControlsWords exclusive_or(ControlsWords one, const ControlsWords& other) {
  std::ranges::transform(one, other, one.begin(), std::bit_xor{});
  return one;
}

std::vector<ControlsWords> controls_deltas(const BodySet& set) {
  std::vector<ControlsWords> deltas;
  for (const KnownBody& known : set.bodies) {
    ControlsWords before{};
    for (const ControlsWords& controls : known.controls) {
      deltas.push_back(exclusive_or(std::exchange(before, controls), controls));
    }
  }
  return deltas;
}

void write_body_set(const BodySet& set, const detail::PhysicsInfo& physics,
                    wire::Bodies::Builder to) {
  const std::vector<KnownBody>& bodies = set.bodies;
  auto ids = to.initIds(bodies.size());
  auto counts = to.initControlCounts(bodies.size());
  for (std::size_t row = 0; row < bodies.size(); ++row) {
    ids.set(row, static_cast<std::uint16_t>(bodies[row].id));
    counts.set(row, bodies[row].controls.size());
  }
  write_delta_words(
      bodies.size(), physics.body_words,
      [&](std::size_t row, std::size_t column) { return bodies[row].body[column]; },
      [&](std::size_t size) { return to.initWords(size); });

  const std::vector<ControlsWords> deltas = controls_deltas(set);
  write_delta_words(
      deltas.size(), physics.controls_words,
      [&](std::size_t row, std::size_t column) { return deltas[row][column]; },
      [&](std::size_t size) { return to.initControls(size); });

  const auto& [first, partner] = set.spawn_ids;
  if (!first.empty()) write_ids(first, to.initSpawnIds(first.size()));
  if (!partner.empty()) write_ids(partner, to.initPartnerSpawnIds(partner.size()));
}

std::vector<EntityId> read_spawn_ids(IdList::Reader list) {
  if (list.size() > max_predicted_spawns) throw BadMessage{"too many ids for spawns"};
  std::vector<EntityId> ids;
  for (const std::uint16_t id : list) ids.push_back(EntityId{id});
  return ids;
}

}  // namespace

std::size_t packed_set_overhead(const detail::PhysicsInfo& physics) {
  // Seven pointers, and the last words of the two short lists.
  constexpr std::size_t fixed_bytes = 48;
  return fixed_bytes + max_seats * packed_ids_bytes(physics.predicted_spawns);
}

std::size_t packed_body_bytes(const detail::PhysicsInfo& physics) {
  return packed_body_header_bytes +
         (physics.body_words + physics.controls_words) * max_packed_word_bytes;
}

std::size_t packed_bytes(const BodySet& set, const detail::PhysicsInfo& physics) {
  if (set.empty()) return 0;
  std::size_t bytes = packed_set_overhead(physics) + set.bodies.size() * packed_body_header_bytes;
  const auto add = [&](detail::Words words) {
    for (const detail::Word word : words) {
      bytes += word == 0 ? packed_zero_run_bytes : packed_size(word);
    }
  };
  for (const KnownBody& known : set.bodies) add({known.body.data(), physics.body_words});
  for (const ControlsWords& delta : controls_deltas(set)) {
    add({delta.data(), physics.controls_words});
  }
  return bytes;
}

wire::Snapshot::Builder init_snapshot(Packer& packer, const BodySet& set,
                                      const detail::PhysicsInfo* physics) {
  if (set.empty()) {
    // Even a null pointer costs bytes. A reader takes a missing last pointer for a null one.
    constexpr auto data_words = 2;
    constexpr auto pointers_before_bodies = 6;
    return packer.init<capnp::AnyPointer>()
        .initAsAnyStruct(data_words, pointers_before_bodies)
        .as<wire::Snapshot>();
  }
  auto snapshot = packer.init<wire::Snapshot>();
  write_body_set(set, *physics, snapshot.initBodies());
  return snapshot;
}

BodySet read_body_set(wire::Bodies::Reader from, const detail::PhysicsInfo& physics) {
  const auto ids = from.getIds();
  const auto counts = from.getControlCounts();
  if (ids.size() > max_predicted_bodies) throw BadMessage{"too many shared bodies"};
  if (counts.size() != ids.size()) throw BadMessage{"the wrong number of control counts"};

  std::size_t total = 0;
  for (const std::uint8_t count : counts) {
    if (count > max_known_controls) throw BadMessage{"too many controls for one player"};
    total += count;
  }
  const DeltaWords words{from.getWords(), ids.size()};
  const DeltaWords deltas{from.getControls(), total};

  BodySet set{
      .spawn_ids = {read_spawn_ids(from.getSpawnIds()), read_spawn_ids(from.getPartnerSpawnIds())}};
  std::size_t next_delta = 0;
  for (std::size_t row = 0; row < ids.size(); ++row) {
    if (row > 0 && ids[row] <= ids[row - 1]) throw BadMessage{"ids out of order"};
    KnownBody known{.id = EntityId{ids[row]}};
    words.apply(row, std::span{known.body}.first(physics.body_words));

    ControlsWords controls{};
    for (int i = 0; i < counts[row]; ++i) {
      deltas.apply(next_delta++, std::span{controls}.first(physics.controls_words));
      known.controls.push_back(controls);
    }
    set.bodies.push_back(std::move(known));
  }
  return set;
}

}  // namespace tickwire
