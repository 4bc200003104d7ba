// The save's SQLite tables, and the conversion between their rows and the game's values.
#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>

#include "world/rules/saved.hpp"

namespace SQLite {
class Database;
}

namespace hosting {

/// Both are stored in the SQLite file header. The application id is "twsv" in ASCII.
inline constexpr std::uint32_t save_application_id = 0x74777376;
inline constexpr std::uint32_t save_format = 2;

struct SaveContents {
  /// Empty until a game has been saved.
  std::optional<cubes::SavedSettings> saved_settings;
  cubes::SavedWorld saved;
};

/// Thrown when the file contains data that no server would write.
class DamagedSave : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The caller manages transactions, and handles SQLite's exceptions.
void create_tables(SQLite::Database& database);
/// Reads any format up to `save_format`.
SaveContents read_tables(const SQLite::Database& database);
/// Upgrades an older format first.
void write_tables(SQLite::Database& database, const cubes::SaveChanges& changes);

}  // namespace hosting
