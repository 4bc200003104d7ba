// The game's messages as plain structs. proto/cubes.capnp says what each field means. Text from a
// server is cleaned as it is read, so it is one line of valid UTF-8 with a bounded length.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "cubes.capnp.h"
#include "tickwire/types.hpp"
#include "world/shared/records.hpp"

namespace cubes {

using tickwire::EntityId;

struct Hello {
  std::string name;
  /// Set it only if the player chose one. The server grants it even if another player has it.
  std::optional<std::uint8_t> colour;
  int feature_level = current_feature_level;

  using Schema = schema::Hello;
  static Hello read(Schema::Reader from);
  void write(Schema::Builder to) const;
};

/// A land's side, in tiles.
inline constexpr int min_size = 32;
inline constexpr int default_size = 128;
inline constexpr int max_size = 1024;

struct Map {
  std::string name;
  int size = default_size;
  /// The server's.
  int feature_level = current_feature_level;

  using Schema = schema::Map;
  static Map read(Schema::Reader from);
  void write(Schema::Builder to) const;
};

/// The chat rate limit: the sustained interval between one connection's lines.
inline constexpr int seconds_between_lines = 2;

/// The longest console command, which a Request can carry after "/admin ".
inline constexpr std::size_t max_command_bytes = 1000;
inline constexpr std::size_t max_reply_line_bytes = 2000;

/// A chat line as typed. The server parses any /command in it.
struct Request {
  std::string text;
  int seat = 0;

  using Schema = schema::Request;
  static Request read(Schema::Reader from);
  void write(Schema::Builder to) const;
};

enum class ChatChannel : std::uint8_t { world, say, party, whisper, notice, banner, named };

struct Line {
  ChatChannel channel = ChatChannel::world;
  EntityId speaker{};
  std::string name;
  std::string text;
  std::string to;
  std::uint32_t skipped = 0;

  friend bool operator==(const Line&, const Line&) = default;
};

/// Formats a line for the chat box, such as "Ada: hello" or "[Ada to Bo] hello".
std::string to_string(const Line& line);

struct Member {
  EntityId id{};
  std::uint8_t colour = 0;
  std::string name;
};

struct Score {
  EntityId id{};
  int ping_ms = 0;
  std::uint32_t points = 0;
  int kills = 0;
  int deaths = 0;
  bool away = false;
  bool ready = false;
  Team team = Team::none;
  EntityId killed_by{};

  friend bool operator==(const Score&, const Score&) = default;
};

struct Reply {
  /// Unlike other text, these keep their spaces.
  std::vector<std::string> lines;
  bool last = false;
  bool failed = false;
};

struct Message {
  std::vector<EntityId> gone;
  std::vector<Member> members;
  std::vector<Score> scores;
  std::vector<Line> lines;
  /// Set when the client becomes an admin's, or stops being one. `Roster::is_admin` keeps it.
  std::optional<bool> admin;
  std::optional<Reply> reply;

  using Schema = schema::Message;
  static Message read(Schema::Reader from);
  void write(Schema::Builder to) const;
};

}  // namespace cubes
