#include "net/replay/frame_coding.hpp"

#include <algorithm>

#include "net/base/limits.hpp"
#include "net/replay/limits.hpp"

namespace tickwire {
namespace {

using detail::Word;
using detail::Words;

// The library does not know a record's fields, so it treats each word as four 16-bit integers.
constexpr int lane_bits = 16;

std::uint16_t lane(Word word, int shift) {
  return static_cast<std::uint16_t>(word >> shift);
}

Word in_lane(int value, int shift) {
  return Word{static_cast<std::uint16_t>(value)} << shift;
}

void write_record(Words record, Words expected, BitWriter& out) {
  for (std::size_t i = 0; i < record.size(); ++i) {
    out.flag(record[i] != expected[i]);
    if (record[i] == expected[i]) continue;
    for (int shift = 0; shift < 64; shift += lane_bits) {
      out.signed_number(
          static_cast<std::int16_t>(lane(record[i], shift) - lane(expected[i], shift)));
    }
  }
}

// `record` holds the expected value beforehand.
void read_record(BitReader& in, std::span<Word> record) {
  for (Word& word : record) {
    if (!in.flag()) continue;
    const Word expected = std::exchange(word, 0);
    for (int shift = 0; shift < 64; shift += lane_bits) {
      word |= in_lane(lane(expected, shift) + in.signed_number(1 << 15), shift);
    }
  }
}

// Scenery is mostly small values that resemble their neighbours, so each group of four bits is
// coded as a step from the one before.
void write_patch(Words record, BitWriter& out) {
  int previous = 0;
  for (const Word word : record) {
    out.flag(word != 0);
    for (int shift = 0; word != 0 && shift < 64; shift += 4) {
      const auto nibble = static_cast<int>(word >> shift & 15);
      out.signed_number(((nibble - previous + 8) & 15) - 8);
      previous = nibble;
    }
  }
}

void read_patch(BitReader& in, std::span<Word> record) {
  int previous = 0;
  for (Word& word : record) {
    word = 0;
    if (!in.flag()) continue;
    for (int shift = 0; shift < 64; shift += 4) {
      previous = (previous + in.signed_number(8)) & 15;
      word |= static_cast<Word>(previous) << shift;
    }
  }
}

void append_resized(std::vector<Word>& words, Words record, std::size_t width) {
  const std::size_t start = words.size();
  words.resize(start + width);
  std::copy_n(record.begin(), std::min(record.size(), width), words.data() + start);
}

void write_ids(std::span<const EntityId> ids, BitWriter& out) {
  out.number(ids.size());
  std::uint32_t next = 0;
  for (const EntityId id : ids) {
    out.number(static_cast<std::uint32_t>(id) - next);
    next = static_cast<std::uint32_t>(id) + 1;
  }
}

std::vector<EntityId> read_ids(BitReader& in, std::uint32_t max_count = UINT16_MAX + 1) {
  std::vector<EntityId> ids;
  std::uint32_t next = 0;
  for (std::uint32_t left = in.number(max_count); left > 0; --left) {
    next += in.number(UINT16_MAX);
    if (next > UINT16_MAX) throw BadMessage{"an id above 65535"};
    ids.push_back(static_cast<EntityId>(next++));
  }
  return ids;
}

std::vector<EntityId> read_entity_ids(BitReader& in, std::uint32_t max_count = UINT16_MAX) {
  std::vector<EntityId> ids = read_ids(in, max_count);
  if (!ids.empty() && ids.front() == whole_world) throw BadMessage{"an entity with id 0"};
  return ids;
}

void write_optional(const SharedPacket& packet, BitWriter& out) {
  out.flag(packet != nullptr);
  if (packet) out.bytes(*packet);
}

SharedPacket read_optional(BitReader& in) {
  return in.flag() ? share(in.bytes(max_packed_bytes)) : nullptr;
}

void write_patches(const WorldChanges& changes, std::size_t width, BitWriter& out) {
  out.number(changes.patch_keys.size());
  PatchKey previous;
  Words words = changes.patch_words;
  for (const PatchKey key : changes.patch_keys) {
    out.signed_number(key.space - previous.space);
    out.signed_number(key.x - previous.x);
    out.signed_number(key.y - previous.y);
    write_patch(words.first(width), out);
    previous = key;
    words = words.subspan(width);
  }
}

void read_patches(BitReader& in, std::size_t width, std::size_t wanted, WorldChanges& changes) {
  PatchKey key;
  std::array<Word, max_patch_words> buffer{};
  const std::span record = std::span{buffer}.first(width);
  for (std::uint32_t left = in.number(width == 0 ? 0 : max_replay_patches); left > 0; --left) {
    key.space = static_cast<std::uint8_t>(key.space + in.signed_number(UINT8_MAX));
    key.x = static_cast<std::int16_t>(key.x + in.signed_number(UINT16_MAX));
    key.y = static_cast<std::int16_t>(key.y + in.signed_number(UINT16_MAX));
    read_patch(in, record);
    if (wanted == 0) continue;
    changes.patch_keys.push_back(key);
    append_resized(changes.patch_words, record, wanted);
  }
}

void write_details(std::span<const WorldChanges::Detail> details, BitWriter& out) {
  std::vector<EntityId> ids;
  for (const WorldChanges::Detail& change : details) ids.push_back(change.id);
  write_ids(ids, out);
  for (const WorldChanges::Detail& change : details) write_optional(change.value, out);
}

void write_messages(std::span<const SharedPacket> messages, BitWriter& out) {
  messages = messages.last(std::min(messages.size(), max_messages_per_frame));
  out.number(messages.size());
  for (const SharedPacket& message : messages) out.bytes(*message);
}

}  // namespace

FrameCoder::FrameCoder(RecordWidths widths)
    : widths_{widths}, latest_{widths.entity}, earlier_{widths.entity}, status_(widths.status) {}

void FrameCoder::write(const WorldChanges& changes, BitWriter& out) {
  ++frame_;
  write_optional(changes.map, out);

  write_ids(changes.removed, out);
  for (const EntityId id : changes.removed) latest_.erase(id);

  write_ids(changes.entities.ids, out);
  Record buffer{};
  const std::span expected = std::span{buffer}.first(widths_.entity);
  for (std::size_t row = 0; row < changes.entities.size(); ++row) {
    predict(changes.entities.ids[row], expected);
    write_record(changes.entities.row(row), expected, out);
    remember(changes.entities.ids[row], changes.entities.row(row));
  }

  out.flag(changes.players.has_value());
  if (changes.players) write_ids(*changes.players, out);

  write_patches(changes, widths_.patch, out);
  write_details(changes.details, out);
  write_record(changes.status, status_, out);
  status_ = changes.status;
  write_messages(changes.messages, out);
}

WorldChanges FrameCoder::read(BitReader& in, RecordWidths wanted) {
  ++frame_;
  WorldChanges changes;
  changes.map = read_optional(in);

  changes.removed = read_entity_ids(in);
  for (const EntityId id : changes.removed) latest_.erase(id);

  changes.entities.width = wanted.entity;
  changes.entities.ids = read_entity_ids(in);
  Record buffer{};
  const std::span record = std::span{buffer}.first(widths_.entity);
  for (const EntityId id : changes.entities.ids) {
    predict(id, record);
    read_record(in, record);
    remember(id, record);
    append_resized(changes.entities.words, record, wanted.entity);
  }

  if (in.flag()) changes.players = read_entity_ids(in, max_listed_players);

  read_patches(in, widths_.patch, wanted.patch, changes);
  for (const EntityId id : read_ids(in)) changes.details.push_back({id, read_optional(in)});
  read_record(in, status_);
  append_resized(changes.status, status_, wanted.status);
  for (std::uint32_t left = in.number(max_messages_per_frame); left > 0; --left) {
    changes.messages.push_back(share(in.bytes(max_packed_bytes)));
  }
  return changes;
}

void FrameCoder::predict(EntityId id, std::span<Word> expected) const {
  const Words latest = latest_.find(id);
  const Words earlier = earlier_.find(id);
  if (latest.empty()) {
    std::ranges::fill(expected, 0);
  } else if (earlier.empty() || changed_in_[static_cast<std::size_t>(id)] + 1 != frame_) {
    std::ranges::copy(latest, expected.begin());
  } else {
    for (std::size_t i = 0; i < expected.size(); ++i) {
      Word word = 0;
      for (int shift = 0; shift < 64; shift += lane_bits) {
        word |= in_lane(2 * lane(latest[i], shift) - lane(earlier[i], shift), shift);
      }
      expected[i] = word;
    }
  }
}

void FrameCoder::remember(EntityId id, Words record) {
  if (const Words latest = latest_.find(id); latest.empty()) {
    earlier_.erase(id);
  } else {
    earlier_.set(id, latest);
  }
  latest_.set(id, record);

  const auto index = static_cast<std::size_t>(id);
  if (index >= changed_in_.size()) changed_in_.resize(index + 1);
  changed_in_[index] = frame_;
}

}  // namespace tickwire
