// Makes replays from hand-written frames, for a game that rejects certain values.
#pragma once

#include <doctest/doctest.h>

#include <string>

#include "net/replay/encoder.hpp"
#include "net/testing/dots.hpp"
#include "net/testing/scratch_folder.hpp"
#include "tickwire/replay.hpp"

using namespace std::chrono_literals;
using namespace tickwire;

namespace recording {

inline constexpr std::uint64_t bad_number = 666;
inline constexpr const char* bad_text = "forbidden";

struct Dot : dots::Dot {
  static Dot read(Schema::Reader from) {
    if (from.getNoise() == bad_number) throw BadMessage{"a bad dot"};
    return {dots::Dot::read(from)};
  }
};

struct Number : dots::Number {
  static Number read(Schema::Reader from) {
    if (from.getValue() == bad_number) throw BadMessage{"a bad number"};
    return {dots::Number::read(from)};
  }
};

struct Text : dots::Words {
  static Text read(Schema::Reader from) {
    if (from.getText() == bad_text) throw BadMessage{"a bad text"};
    return {dots::Words::read(from)};
  }
};

/// Its frames are 100 ms apart.
struct Strict : GameDefaults {
  static constexpr std::string_view name = "strict";
  static constexpr int tick_rate = 20;
  static constexpr int snapshot_rate = 10;
  static constexpr std::int32_t view_range = 1000;
  static constexpr std::int32_t patch_size = 250;

  using Input = dots::Keys;
  using Player = dots::Walker;
  using Entity = Dot;
  using Patch = Number;
  using Status = Number;
  using Map = Text;
  using Message = Text;
  using Detail = Text;

  static void move(Player& /*player*/, const Input& /*input*/, Level<Strict>& /*level*/) {}
  static Dot body(const Player& /*player*/) { return {}; }
  static Dot blend(const Dot& from, const Dot& to, Fraction progress) {
    return {dots::Dots::blend(from, to, progress)};
  }
  static Place place(const Dot& dot) { return dots::Dots::place(dot); }
};

inline SharedPacket packed(const std::string& text) {
  return pack_payload(detail::to_payload(dots::Words{text}));
}

/// Add entities in order of id.
inline void put(WorldChanges& frame, int id, const dots::Dot& dot) {
  frame.entities.ids.push_back(static_cast<EntityId>(id));
  for (const detail::Word word : detail::to_words(dot)) frame.entities.words.push_back(word);
}

inline void put(WorldChanges& frame, PatchKey key, std::uint64_t value) {
  frame.patch_keys.push_back(key);
  frame.patch_words.push_back(value);
}

/// Frames from tick 100 on, in which nothing happens until a test fills them in.
struct Recording {
  explicit Recording(int seconds) : frames(seconds * 10 + 1) {
    for (std::size_t i = 0; i < frames.size(); ++i) {
      frames[i].tick = 100 + 2 * static_cast<Tick>(i);
      frames[i].entities.width = detail::word_count<Dot>;
      frames[i].status = {0};
    }
    frames[0].map = packed("the plain");
  }

  WorldChanges& at(Duration position) { return frames.at(position / 100ms); }

  /// As the recorder would write it, with a chunk for each second.
  [[nodiscard]] std::string bytes() const {
    ReplayEncoder encoder{game};
    std::string file;
    const auto append = [&](const std::vector<std::byte>& more) {
      file.append(reinterpret_cast<const char*>(more.data()), more.size());
    };

    std::vector<SharedChanges> batch;
    for (std::size_t i = 0; i < frames.size(); ++i) {
      batch.push_back(std::make_shared<WorldChanges>(frames[i]));
      if (i % 10 == 0) append(encoder.encode(std::exchange(batch, {})));
    }
    append(encoder.finish());
    return file;
  }

  std::filesystem::path file() { return folder.write("game.replay", bytes()); }

  RecordedGame game = RecordedGame::of(detail::describe<Strict>());
  std::vector<WorldChanges> frames;
  testing::ScratchFolder folder;
};

/// Dot 1 moves one unit along x in each frame.
inline void add_walker(Recording& recording) {
  std::int16_t x = 0;
  for (WorldChanges& frame : recording.frames) put(frame, 1, {.x = x++});
}

inline std::vector<Chunk> chunks_of(const std::filesystem::path& file) {
  ChunkReader reader{file};
  std::vector<Chunk> chunks;
  for (auto chunk = reader.chunk_at(first_chunk_offset); chunk;
       chunk = reader.chunk_at(chunk->end())) {
    chunks.push_back(*chunk);
  }
  return chunks;
}

template <typename G>
std::vector<std::string> unread_messages(Replay<G>& replay) {
  std::vector<std::string> texts;
  while (const auto message = replay.client().receive()) texts.push_back(message->text);
  return texts;
}

/// The text of the UsageError, or nothing if there was none.
template <typename Action>
std::string error_of(Action action) try {
  action();
  return "";
} catch (const UsageError& error) {
  return error.what();
}

}  // namespace recording

using namespace recording;
