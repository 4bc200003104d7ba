#include "server/save/format.hpp"

#include <SQLiteCpp/Database.h>
#include <SQLiteCpp/VariadicBind.h>
#include <fmt/format.h>

#include <array>
#include <limits>
#include <string>
#include <string_view>

#include "net/base/ip.hpp"
#include "world/rules/players/bans.hpp"
#include "world/shared/text.hpp"

namespace hosting {
namespace {

using namespace cubes;

// Columns are text rather than blobs, so that a host can read them and corrupt bytes are detected.
constexpr const char* format_1_sql = R"(
CREATE TABLE world (
  id INTEGER PRIMARY KEY CHECK (id = 1),
  mode TEXT NOT NULL, size INTEGER NOT NULL, seed INTEGER NOT NULL
) STRICT;
CREATE TABLE ground (
  land INTEGER, x INTEGER, z INTEGER, heights TEXT NOT NULL, worked TEXT NOT NULL,
  PRIMARY KEY (land, x, z)
) STRICT, WITHOUT ROWID;
CREATE TABLE players (
  name TEXT PRIMARY KEY, key TEXT NOT NULL,
  land INTEGER NOT NULL, x INTEGER NOT NULL, z INTEGER NOT NULL,
  points INTEGER NOT NULL, kills INTEGER NOT NULL, deaths INTEGER NOT NULL, party TEXT NOT NULL
) STRICT, WITHOUT ROWID;
CREATE TABLE bans (
  name TEXT NOT NULL, key TEXT NOT NULL, address TEXT NOT NULL, reason TEXT NOT NULL
) STRICT;
)";

constexpr const char* format_1_to_2_sql = R"(
ALTER TABLE world ADD COLUMN teams INTEGER NOT NULL DEFAULT 0;
ALTER TABLE world ADD COLUMN score_limit INTEGER NOT NULL DEFAULT 0;
ALTER TABLE world ADD COLUMN time_limit INTEGER NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN channels TEXT NOT NULL DEFAULT '';
ALTER TABLE bans ADD COLUMN prefix_bits INTEGER NOT NULL DEFAULT 0;
ALTER TABLE bans ADD COLUMN expires INTEGER NOT NULL DEFAULT 0;
CREATE TABLE admins (name TEXT NOT NULL, key TEXT NOT NULL) STRICT;
PRAGMA user_version = 2;
)";

// Goes by the columns, because a save that was restored from a dump has lost its format number.
bool is_format_1(const SQLite::Database& database) {
  return SQLite::Statement{database, "SELECT * FROM bans"}.getColumnCount() == 4;
}

constexpr std::string_view hex_digits = "0123456789abcdef";
constexpr int patch_tiles = Patch::side * Patch::side;

Tile tile_at_index(int number) {
  return {number % Patch::side, number / Patch::side};
}

// In UTF-8, the control characters U+0080 to U+009F start with the byte C2.
bool has_control(std::string_view text) {
  unsigned char previous = 0;
  for (const unsigned char byte : text) {
    if (byte < 0x20 || byte == 0x7F || (previous == 0xC2 && byte < 0xA0)) return true;
    previous = byte;
  }
  return false;
}

/// Iterates over a table's rows, and validates each value as it is read.
class RowReader {
 public:
  RowReader(const SQLite::Database& database, const char* table)
      : table_{table}, query_{database, fmt::format("SELECT * FROM {}", table)} {}

  bool next() {
    ++row_;
    return query_.executeStep();
  }

  void require(bool valid, std::string_view column) const {
    if (!valid) throw DamagedSave{fmt::format("row {} of {} has a bad {}", row_, table_, column)};
  }

  template <typename Number = int>
  Number number(const char* column, Number min = 0,
                Number max = std::numeric_limits<Number>::max()) const {
    const SQLite::Column value = query_.getColumn(column);
    require(value.isInteger() && value.getInt64() >= min && value.getInt64() <= max, column);
    return static_cast<Number>(value.getInt64());
  }

  /// Checks only properties that are the same in every Unicode version, because a build with
  /// another version may have cleaned the text.
  std::string text(const char* column, std::size_t max_bytes = max_line_bytes) const {
    std::string value = query_.getColumn(column).getString();
    require(value.size() <= max_bytes && is_utf8(value) && !has_control(value), column);
    return value;
  }

  std::string name(const char* column) const { return text(column, max_name_bytes); }

  /// Parses a column of exactly 64 digits, each less than `base`.
  std::array<std::uint8_t, patch_tiles> digits(const char* column, std::size_t base) const {
    const std::string value = query_.getColumn(column).getString();
    std::array<std::uint8_t, patch_tiles> values{};
    require(value.size() == values.size(), column);

    for (std::size_t i = 0; i < values.size(); ++i) {
      const std::size_t digit = hex_digits.find(value[i]);
      require(digit < base, column);
      values[i] = digit;
    }
    return values;
  }

  [[nodiscard]] PlayerKey key() const {
    const auto nibbles = digits("key", 16);
    PlayerKey key{};
    for (std::size_t i = 0; i < key.size(); ++i) key[i] = nibbles[2 * i] * 16 + nibbles[2 * i + 1];
    return key;
  }

  [[nodiscard]] tickwire::Address address() const {
    try {
      return {.ip = tickwire::parse_bind_address(text("address")).ip};
    } catch (const tickwire::UsageError&) {
      require(false, "address");
      throw;
    }
  }

 private:
  const char* table_;
  SQLite::Statement query_;
  int row_ = 0;
};

MatchSettings read_match_settings(const RowReader& row) {
  const int teams = row.number("teams", 0, 2);
  row.require(teams != 1, "teams");
  return {.teams = teams == 2,
          .score_limit = row.number("score_limit", 0, max_score_limit),
          .time_limit_seconds = row.number("time_limit", 0, max_time_limit_seconds)};
}

std::optional<SavedSettings> read_saved_settings(const SQLite::Database& database) {
  RowReader row{database, "world"};
  if (!row.next()) return std::nullopt;

  const std::optional<Mode> mode = find_mode(row.text("mode"));
  row.require(mode.has_value(), "mode");
  const auto seed = row.number("seed", std::numeric_limits<std::int64_t>::min());
  return SavedSettings{.mode = *mode,
                       .size = row.number("size", min_size, max_size),
                       .seed = static_cast<std::uint64_t>(seed),
                       .match = is_format_1(database) ? MatchSettings{} : read_match_settings(row)};
}

SavedPatches read_ground(const SQLite::Database& database, int size) {
  const int patches_per_side = (size + Patch::side - 1) / Patch::side;
  SavedPatches ground;

  for (RowReader row{database, "ground"}; row.next();) {
    const auto heights = row.digits("heights", max_height + 1);
    const auto worked = row.digits("worked", 2);
    Patch patch;
    for (int i = 0; i < patch_tiles; ++i) {
      patch.set_height(tile_at_index(i), heights[i]);
      if (worked[i] != 0) patch.set_worked(tile_at_index(i));
    }
    ground.emplace_back(tickwire::PatchKey{row.number<std::uint8_t>("land", 0, 1),
                                           row.number<std::int16_t>("x", 0, patches_per_side - 1),
                                           row.number<std::int16_t>("z", 0, patches_per_side - 1)},
                        patch);
  }

  // The primary key rules out duplicates, so the right count means that every patch is present.
  if (std::ssize(ground) != 2 * patches_per_side * patches_per_side)
    throw DamagedSave{"part of the ground is missing"};
  return ground;
}

std::vector<SavedPlayer> read_players(const SQLite::Database& database, int size) {
  // Leaves room for the counters to grow without overflowing.
  constexpr int max_count = std::numeric_limits<int>::max() / 2;

  constexpr std::size_t max_channels_bytes = max_channels_per_player * (max_name_bytes + 1);

  const bool has_channels = !is_format_1(database);
  std::vector<SavedPlayer> players;

  for (RowReader row{database, "players"}; row.next();) {
    players.push_back({.name = row.name("name"),
                       .key = row.key(),
                       .land = static_cast<Land>(row.number("land", 0, 1)),
                       .x = row.number("x", 0, size * tile_side),
                       .z = row.number("z", 0, size * tile_side),
                       .points = row.number<std::uint32_t>("points"),
                       .kills = row.number("kills", 0, max_count),
                       .deaths = row.number("deaths", 0, max_count),
                       .party = row.name("party"),
                       .channels = has_channels ? row.text("channels", max_channels_bytes) : ""});
    row.require(!players.back().name.empty(), "name");
  }
  return players;
}

std::vector<Ban> read_bans(const SQLite::Database& database) {
  // Far beyond any real date, and low enough for arithmetic on it not to overflow.
  constexpr std::int64_t max_unix_time = std::int64_t{1} << 40;

  const bool format_1 = is_format_1(database);
  std::vector<Ban> bans;
  for (RowReader row{database, "bans"}; row.next();) {
    Ban& ban = bans.emplace_back(Ban{.name = row.name("name"), .reason = row.text("reason")});
    if (!row.text("address").empty()) ban.address = row.address();
    if (!row.text("key").empty() || !ban.address) ban.key = row.key();
    if (format_1) continue;

    const int bits = row.number("prefix_bits", 0, ban.address ? address_bits(*ban.address) : 0);
    const auto expires = row.number<std::int64_t>("expires", 0, max_unix_time);
    if (bits > 0) ban.prefix_bits = bits;
    if (expires > 0) ban.expires = WallTime{std::chrono::seconds{expires}};
  }
  return bans;
}

std::vector<SavedAdmin> read_admins(const SQLite::Database& database) {
  std::vector<SavedAdmin> admins;
  if (is_format_1(database)) return admins;
  for (RowReader row{database, "admins"}; row.next();) {
    admins.push_back({row.name("name"), row.key()});
  }
  return admins;
}

template <typename... Values>
void execute_with(SQLite::Statement& statement, const Values&... values) {
  SQLite::bind(statement, values...);
  statement.exec();
  statement.reset();
}

void write_ground(SQLite::Database& database, const SavedPatches& ground) {
  SQLite::Statement insert{database, "REPLACE INTO ground VALUES (?, ?, ?, ?, ?)"};
  for (const auto& [key, patch] : ground) {
    std::string heights;
    std::string worked;
    for (int i = 0; i < patch_tiles; ++i) {
      heights += hex_digits[patch.height(tile_at_index(i))];
      worked += patch.worked(tile_at_index(i)) ? '1' : '0';
    }
    execute_with(insert, int{key.space}, int{key.x}, int{key.y}, heights, worked);
  }
}

void write_players(SQLite::Database& database, const SaveChanges& changes) {
  SQLite::Statement remove_player{database, "DELETE FROM players WHERE name = ?"};
  for (const std::string& name : changes.forgotten) execute_with(remove_player, name);

  SQLite::Statement insert{database, "REPLACE INTO players VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"};
  for (const SavedPlayer& player : changes.players) {
    execute_with(insert, player.name, key_text(player.key), static_cast<int>(player.land), player.x,
                 player.z, player.points, player.kills, player.deaths, player.party,
                 player.channels);
  }
}

void write_bans(SQLite::Database& database, const std::vector<Ban>& bans) {
  database.exec("DELETE FROM bans");
  SQLite::Statement insert{database, "INSERT INTO bans VALUES (?, ?, ?, ?, ?, ?)"};
  for (const Ban& ban : bans) {
    execute_with(insert, ban.name, ban.key ? key_text(*ban.key) : "",
                 ban.address ? without_port(*ban.address) : "", ban.reason,
                 ban.prefix_bits.value_or(0),
                 std::int64_t{ban.expires.value_or(WallTime{}).time_since_epoch().count()});
  }
}

void write_admins(SQLite::Database& database, const std::vector<SavedAdmin>& admins) {
  database.exec("DELETE FROM admins");
  SQLite::Statement insert{database, "INSERT INTO admins VALUES (?, ?)"};
  for (const SavedAdmin& admin : admins) execute_with(insert, admin.name, key_text(admin.key));
}

}  // namespace

void create_tables(SQLite::Database& database) {
  database.exec(fmt::format("PRAGMA application_id = {}; {}{}", save_application_id, format_1_sql,
                            format_1_to_2_sql));
}

SaveContents read_tables(const SQLite::Database& database) {
  const std::optional<SavedSettings> saved_settings = read_saved_settings(database);
  if (!saved_settings && RowReader{database, "ground"}.next())
    throw DamagedSave{"its world table is empty"};

  const int size = saved_settings ? saved_settings->size : 0;
  return {saved_settings,
          {read_ground(database, size), read_players(database, size), read_bans(database),
           read_admins(database)}};
}

void write_tables(SQLite::Database& database, const SaveChanges& changes) {
  if (is_format_1(database)) database.exec(format_1_to_2_sql);

  const SavedSettings& saved_settings = changes.saved_settings;
  const MatchSettings& match = saved_settings.match;
  SQLite::Statement insert{database, "REPLACE INTO world VALUES (1, ?, ?, ?, ?, ?, ?)"};
  execute_with(insert, std::string{name_of(saved_settings.mode)}, saved_settings.size,
               static_cast<std::int64_t>(saved_settings.seed), match.teams ? 2 : 0,
               match.score_limit, match.time_limit_seconds);

  write_ground(database, changes.ground);
  write_players(database, changes);
  if (changes.bans) write_bans(database, *changes.bans);
  if (changes.admins) write_admins(database, *changes.admins);
}

}  // namespace hosting
