// The tables of a save, and the way between their rows and the game's values.
#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>

#include "world/rules/saved.hpp"

namespace SQLite {
class Database;
}

namespace hosting {

/// SQLite keeps both in the file's header. The first spells "twsv".
inline constexpr std::uint32_t save_application_id = 0x74777376;
inline constexpr std::uint32_t save_format = 1;

struct SaveContents {
  /// Empty until a game has been saved.
  std::optional<cubes::Shape> shape;
  cubes::Saved saved;
};

/// The file holds something that no server writes.
class DamagedSave : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// These leave transactions to the caller, and let SQLite's exceptions through.
void create_tables(SQLite::Database& database);
SaveContents read_tables(const SQLite::Database& database);
void write_tables(SQLite::Database& database, const cubes::Changes& changes);

}  // namespace hosting
