#include "server/save/save_file.hpp"

#include <SQLiteCpp/Database.h>
#include <SQLiteCpp/Transaction.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <sqlite3.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <string>
#include <system_error>
#include <utility>

namespace hosting {
namespace {

// A backup holds the file for a moment.
constexpr int patience_ms = 2000;

std::string system_text(int error) {
  return std::generic_category().message(error);
}

std::string damaged(std::string_view how) {
  return fmt::format("it is damaged ({}); restore a backup, or move it away to start anew", how);
}

std::string cause(const SQLite::Exception& error, const SQLite::Database& database) {
  switch (error.getErrorCode()) {
    case SQLITE_FULL:
      return "the disk is full";
    case SQLITE_BUSY:
      return "it is in use by another program";
    case SQLITE_IOERR:
    case SQLITE_CANTOPEN:
      return fmt::format("{} ({})", error.what(),
                         system_text(sqlite3_system_errno(database.getHandle())));
    default:
      return error.what();
  }
}

bool is_damage(const SQLite::Exception& error) {
  // A missing table is a plain error, and a missing column has no code at all.
  const int code = error.getErrorCode();
  return code == SQLITE_CORRUPT || code == SQLITE_NOTADB || code == SQLITE_ERROR || code < 0;
}

}  // namespace

/// SQLite's locks last for a transaction, so that a backup can read in between. This one lasts for
/// the run, and only servers heed it.
class SaveFile::Lock {
 public:
  explicit Lock(const std::filesystem::path& path)
      : descriptor_{::open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666)} {
    if (descriptor_ < 0) throw std::system_error{errno, std::generic_category()};
  }
  Lock(const Lock&) = delete;
  Lock& operator=(const Lock&) = delete;
  ~Lock() { ::close(descriptor_); }

  [[nodiscard]] bool take() const {
    if (::flock(descriptor_, LOCK_EX | LOCK_NB) == 0) return true;
    if (errno != EWOULDBLOCK) throw std::system_error{errno, std::generic_category()};
    return false;
  }

  /// Leads to the file wherever it is now, and also if it has no name left.
  [[nodiscard]] std::filesystem::path link() const {
    return fmt::format("/proc/self/fd/{}", descriptor_);
  }

 private:
  int descriptor_;
};

SaveFile::SaveFile(std::filesystem::path path) : path_{std::move(path)} {
  open();
}

SaveFile::~SaveFile() = default;

void SaveFile::open() {
  try {
    lock_ = std::make_unique<Lock>(path_);
    if (!is_regular_file(path_)) refuse("it is not a regular file");
    if (!lock_->take()) refuse("it is in use by another server");
    if (file_size(path_) > 0) check_header();

    // To SQLite, a name such as ":memory:" would mean something else.
    const std::filesystem::path whole = canonical(path_);
    if (::access(whole.parent_path().c_str(), W_OK) != 0) {
      refuse(fmt::format("its journal cannot be made in its folder: {}", system_text(errno)));
    }
    database_ = std::make_unique<SQLite::Database>(whole, SQLite::OPEN_READWRITE, patience_ms);
  } catch (const std::system_error& error) {
    refuse(error.code().message());
  } catch (const SQLite::Exception& error) {
    refuse(error.what());
  }
}

// Before SQLite opens it, which would apply any journal that another program has left.
void SaveFile::check_header() const {
  SQLite::Header header{};
  try {
    header = SQLite::Database::getHeaderInfo(path_);
  } catch (const SQLite::Exception&) {
    refuse("it is not a tickwire save, or its start is damaged");
  }

  if (header.applicationId != save_application_id) refuse("it is not a tickwire save");
  if (header.userVersion > save_format) {
    refuse(fmt::format("it is from a newer tickwire (format {}, and this one reads {})",
                       header.userVersion, save_format));
  }
  if (header.userVersion == 0) refuse(damaged("it names no format"));
}

SaveContents SaveFile::read() {
  try {
    const bool blank = database_->execAndGet("PRAGMA page_count").getInt() == 0;
    if (blank) {
      // Apart from the first ground, so that no crash leaves pages without the header before them.
      SQLite::Transaction transaction{*database_};
      create_tables(*database_);
      transaction.commit();
    }

    if (database_->execAndGet("PRAGMA integrity_check(1)").getString() != "ok") {
      throw DamagedSave{"it fails SQLite's integrity check"};
    }
    return read_tables(*database_);
  } catch (const DamagedSave& error) {
    refuse(damaged(error.what()));
  } catch (const SQLite::Exception& error) {
    // SQLite's own text may quote the file's bytes.
    refuse(is_damage(error) ? damaged("its tables cannot be read") : cause(error, *database_));
  }
}

void SaveFile::write(const cubes::Changes& changes) {
  // SQLite notices too, but only after it has applied the journal of whatever has the name now.
  check_in_place();
  try {
    SQLite::Transaction transaction{*database_, SQLite::TransactionBehavior::IMMEDIATE};
    write_tables(*database_, changes);
    transaction.commit();
  } catch (const SQLite::Exception& error) {
    throw tickwire::Error{cause(error, *database_)};
  }
}

bool SaveFile::in_place() const {
  int moved = 0;
  sqlite3_file_control(database_->getHandle(), "main", SQLITE_FCNTL_HAS_MOVED, &moved);
  return moved == 0;
}

void SaveFile::check_in_place() const {
  if (!in_place()) throw tickwire::Error{"it was moved or deleted"};
}

void SaveFile::move_to_copy(const std::filesystem::path& copy) {
  if (std::error_code error; !copy_file(lock_->link(), copy, error)) {
    throw tickwire::Error{fmt::format("it was moved or deleted, and {} cannot be made: {}",
                                      copy.string(), error.message())};
  }
  database_.reset();
  path_ = copy;
  open();
}

void SaveFile::refuse(std::string_view why) const {
  throw tickwire::UsageError{fmt::format("cannot use the save {}: {}", path_.string(), why)};
}

}  // namespace hosting
