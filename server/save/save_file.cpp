#include "server/save/save_file.hpp"

#include <SQLiteCpp/Database.h>
#include <SQLiteCpp/Transaction.h>
#include <fmt/format.h>
#include <sqlite3.h>

#include <string>
#include <system_error>
#include <utility>

namespace hosting {
namespace {

// How long to wait for a lock, which a backup may hold briefly.
constexpr int busy_timeout_ms = 2000;

std::string damaged_message(std::string_view detail) {
  return fmt::format("it is damaged ({}); restore a backup, or move it away to start a new world",
                     detail);
}

std::string describe_error(const SQLite::Exception& error, const SQLite::Database& database) {
  switch (error.getErrorCode()) {
    case SQLITE_FULL:
      return "the disk is full";
    case SQLITE_BUSY:
      return "it is in use by another program";
    case SQLITE_IOERR:
    case SQLITE_CANTOPEN:
      return fmt::format(
          "{} ({})", error.what(),
          std::system_category().message(sqlite3_system_errno(database.getHandle())));
    default:
      return error.what();
  }
}

bool is_corruption(const SQLite::Exception& error) {
  // A missing table gives SQLITE_ERROR, and a missing column gives a negative code.
  const int code = error.getErrorCode();
  return code == SQLITE_CORRUPT || code == SQLITE_NOTADB || code == SQLITE_ERROR || code < 0;
}

}  // namespace

SaveFile::SaveFile(std::filesystem::path path) : path_{std::move(path)} {
  try {
    const bool existed = exists(path_);
    lock_ = std::make_unique<cli::FileLock>(path_);
    if (!is_regular_file(path_)) refuse("it is not a regular file");
    if (!lock_->try_lock()) refuse("it is in use by another server");
    if (file_size(path_) > 0) {
      check_header();
    } else {
      was_empty_ = existed;
    }

    // Use an absolute path, because SQLite treats names such as ":memory:" specially. For a
    // symlink, the journal is created next to the target.
    const std::filesystem::path full_path = is_symlink(path_) ? canonical(path_) : absolute(path_);
    if (const std::error_code error = cli::check_writable(full_path.parent_path())) {
      refuse(fmt::format("its journal file cannot be created in its folder: {}", error.message()));
    }
    database_ =
        std::make_unique<SQLite::Database>(full_path, SQLite::OPEN_READWRITE, busy_timeout_ms);
  } catch (const std::system_error& error) {
    refuse(error.code().message());
  } catch (const SQLite::Exception& error) {
    refuse(error.what());
  }
}

SaveFile::~SaveFile() = default;

// Runs before SQLite opens the file, which would apply another program's leftover journal.
void SaveFile::check_header() const {
  SQLite::Header header{};
  try {
    header = SQLite::Database::getHeaderInfo(path_.string());
  } catch (const SQLite::Exception&) {
    refuse("it is not a tickwire save, or its start is damaged");
  }

  if (header.applicationId == 0 && header.userVersion == 0) {
    refuse(
        fmt::format("it is not a tickwire save. If it was restored from SQLite's .dump, which "
                    "leaves out two settings, run this on it in sqlite3: "
                    "PRAGMA application_id = {}; PRAGMA user_version = {};",
                    save_application_id, save_format));
  }
  if (header.applicationId != save_application_id) refuse("it is not a tickwire save");
  if (header.userVersion > save_format) {
    refuse(fmt::format("it is from a newer tickwire (format {}; this version reads {})",
                       header.userVersion, save_format));
  }
  if (header.userVersion == 0) refuse(damaged_message("it has no format version"));
}

SaveContents SaveFile::read() {
  try {
    // A transaction commits when its journal is deleted, so EXTRA syncs the deletion too. On macOS,
    // fullfsync is needed to flush the drive's cache.
    database_->exec("PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON");

    const bool blank = database_->execAndGet("PRAGMA page_count").getInt() == 0;
    if (blank) {
      // Commit the empty tables before the first large write, so that a crash cannot leave data
      // pages without a file header.
      SQLite::Transaction transaction{*database_};
      create_tables(*database_);
      transaction.commit();
    }

    if (database_->execAndGet("PRAGMA integrity_check(1)").getString() != "ok") {
      throw DamagedSave{"it fails SQLite's integrity check"};
    }
    return read_tables(*database_);
  } catch (const DamagedSave& error) {
    refuse(damaged_message(error.what()));
  } catch (const SQLite::Exception& error) {
    // SQLite's message is not shown for corruption, because it may quote raw bytes from the file.
    refuse(is_corruption(error) ? damaged_message("its tables cannot be read")
                                : describe_error(error, *database_));
  }
}

void SaveFile::write(const cubes::SaveChanges& changes) {
  // SQLite also detects a moved file, but only after applying the journal of whichever file now has
  // that name.
  check_not_moved();
  try {
    SQLite::Transaction transaction{*database_, SQLite::TransactionBehavior::IMMEDIATE};
    write_tables(*database_, changes);
    transaction.commit();
  } catch (const SQLite::Exception& error) {
    throw tickwire::Error{describe_error(error, *database_)};
  }
}

void SaveFile::check_not_moved() const {
  int moved = 0;
  sqlite3_file_control(database_->getHandle(), "main", SQLITE_FCNTL_HAS_MOVED, &moved);
  if (moved != 0) throw tickwire::Error{"it was moved or deleted"};
}

void SaveFile::refuse(std::string_view why) const {
  throw tickwire::UsageError{fmt::format("cannot use the save {}: {}", path_.string(), why)};
}

}  // namespace hosting
