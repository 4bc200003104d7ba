// The game's messages as plain structs. proto/cubes.capnp says what each field means. Text from a
// server is cleaned as it is read, so it is one line of valid UTF-8 with a bounded length.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cubes.capnp.h"
#include "tickwire/fields.hpp"
#include "world/shared/records.hpp"
#include "world/shared/text.hpp"

namespace cubes {

using tickwire::omit_empty;

/// The field rule for text from a server.
constexpr auto cleaned(std::size_t max_bytes) {
  return [max_bytes](const std::string& text) { return clean_text(text, max_bytes); };
}

struct Hello {
  TICKWIRE_BEGIN_FIELDS;
  TICKWIRE_FIELD(std::string, name, Name);
  /// Set it only if the player chose one. The server grants it even if another player has it.
  std::optional<std::uint8_t> colour;
  TICKWIRE_FIELD(int, feature_level, FeatureLevel) = current_feature_level;

  using Schema = schema::Hello;
  static Hello read(Schema::Reader from);
  void write(Schema::Builder to) const;
};

inline constexpr auto known_size =
    in_range(min_size, max_size, "a land whose size is out of range");

struct Map {
  TICKWIRE_SCHEMA(Map, schema::Map);
  TICKWIRE_FIELD(std::string, name, Name, cleaned(max_line_bytes));
  TICKWIRE_FIELD(int, size, Size, known_size) = default_size;
  /// The server's.
  TICKWIRE_FIELD(int, feature_level, FeatureLevel) = current_feature_level;
};

/// The chat rate limit: the sustained interval between one connection's lines.
inline constexpr int seconds_between_lines = 2;

/// The longest console command, which a Request can carry after "/admin ".
inline constexpr std::size_t max_command_bytes = 1000;
inline constexpr std::size_t max_reply_line_bytes = 2000;

inline constexpr auto known_seat =
    in_range(0, tickwire::max_seats - 1, "a seat that does not exist");

/// A chat line as typed. The server parses any /command in it.
struct Request {
  TICKWIRE_SCHEMA(Request, schema::Request);
  TICKWIRE_FIELD(std::string, text, Text);
  TICKWIRE_FIELD(int, seat, Seat, known_seat) = 0;
};

enum class ChatChannel : std::uint8_t { world, say, party, whisper, notice, banner, named };
inline constexpr auto known_channel =
    in_range(ChatChannel::world, ChatChannel::named, "an unknown chat channel");

struct Line {
  TICKWIRE_BEGIN_FIELDS;
  TICKWIRE_FIELD(ChatChannel, channel, Channel, known_channel) = ChatChannel::world;
  TICKWIRE_FIELD(EntityId, speaker, Speaker) = {};
  TICKWIRE_FIELD(std::string, name, Name, cleaned(max_name_bytes));
  TICKWIRE_FIELD(std::string, text, Text, cleaned(max_line_bytes));
  TICKWIRE_FIELD(std::string, to, To, cleaned(max_name_bytes), omit_empty);
  TICKWIRE_FIELD(std::uint32_t, skipped, Skipped) = 0;

  friend bool operator==(const Line&, const Line&) = default;
};

/// Formats a line for the chat box, such as "Ada: hello" or "[Ada to Bo] hello".
std::string to_string(const Line& line);

struct Member {
  TICKWIRE_BEGIN_FIELDS;
  TICKWIRE_FIELD(EntityId, id, Id) = {};
  TICKWIRE_FIELD(std::uint8_t, colour, Colour) = 0;
  TICKWIRE_FIELD(std::string, name, Name, cleaned(max_name_bytes));
};

struct Score {
  TICKWIRE_BEGIN_FIELDS;
  TICKWIRE_FIELD(EntityId, id, Id) = {};
  TICKWIRE_FIELD(int, ping_ms, PingMs) = 0;
  TICKWIRE_FIELD(std::uint32_t, points, Points) = 0;
  TICKWIRE_FIELD(int, kills, Kills) = 0;
  TICKWIRE_FIELD(int, deaths, Deaths) = 0;
  TICKWIRE_FIELD(bool, away, Away) = false;
  TICKWIRE_FIELD(bool, ready, Ready) = false;
  TICKWIRE_FIELD(Team, team, Team, known_team) = Team::none;
  TICKWIRE_FIELD(EntityId, killed_by, KilledBy) = {};

  friend bool operator==(const Score&, const Score&) = default;
};

/// Unlike `clean_text`, it keeps the spaces, so that columns stay aligned.
std::string clean_reply_line(std::string_view text);

struct Reply {
  TICKWIRE_BEGIN_FIELDS;
  TICKWIRE_FIELD(std::vector<std::string>, lines, Lines, clean_reply_line);
  TICKWIRE_FIELD(bool, last, Last) = false;
  TICKWIRE_FIELD(bool, failed, Failed) = false;
};

struct Message {
  TICKWIRE_BEGIN_FIELDS;
  TICKWIRE_FIELD(std::vector<EntityId>, gone, Gone, omit_empty);
  TICKWIRE_FIELD(std::vector<Member>, members, Members, omit_empty);
  TICKWIRE_FIELD(std::vector<Score>, scores, Scores, omit_empty);
  TICKWIRE_FIELD(std::vector<Line>, lines, Lines, omit_empty);
  /// Set when the client becomes an admin's, or stops being one. `Roster::is_admin` keeps it.
  std::optional<bool> admin;
  std::optional<Reply> reply;

  using Schema = schema::Message;
  static Message read(Schema::Reader from);
  void write(Schema::Builder to) const;
};

}  // namespace cubes
