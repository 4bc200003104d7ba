// Tests that a save survives the server being killed in the middle of a write.
#include <sqlite3.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <functional>
#include <tuple>

#include "server/save/tests/saved_game.hpp"

namespace hosting {
namespace {

int writes_left = 0;

ssize_t write_or_die(int descriptor, const void* bytes, std::size_t size, off64_t at) {
  if (writes_left-- == 0) std::raise(SIGKILL);
  return pwrite64(descriptor, bytes, size, at);
}

/// Runs `work` in a child process that is killed after `writes` SQLite writes. Returns false if
/// `work` finished first.
bool killed_after(int writes, const std::function<void()>& work) {
  const pid_t child = fork();
  if (child == 0) {
    writes_left = writes;
    sqlite3_vfs* const files = sqlite3_vfs_find(nullptr);
    files->xSetSystemCall(files, "pwrite64", reinterpret_cast<sqlite3_syscall_ptr>(&write_or_die));
    try {
      work();
    } catch (const std::exception&) {
      _exit(1);
    }
    _exit(0);
  }

  int status = 0;
  REQUIRE(waitpid(child, &status, 0) == child);
  REQUIRE((status == 0 || WTERMSIG(status) == SIGKILL));
  return status != 0;
}

TEST_CASE_FIXTURE(SaveFolder, "a kill at any point of a write leaves the previous save intact") {
  use_sample();
  const std::string sample = bytes_of(file);
  const SaveContents before = SaveFile{file}.read();
  SaveChanges changes{.saved_settings = {Mode::coop, 32, 8},
                      .ground = before.saved.ground,
                      .forgotten = {"Zoë"},
                      .bans = std::vector<Ban>{}};
  for (auto& [key, patch] : changes.ground) patch = {};

  int half_written = 0;
  for (int writes = 0; killed_after(writes, [&] { SaveFile{file}.write(changes); }); ++writes) {
    CAPTURE(writes);
    half_written += bytes_of(file) != sample ? 1 : 0;
    REQUIRE((SaveFile{file}.read() == before));
  }
  CHECK(half_written > 1);
  CHECK((SaveFile{file}.read().saved.ground == changes.ground));
}

TEST_CASE_FIXTURE(SaveFolder, "a kill while a save is being created leaves a file that opens") {
  int writes = 0;
  for (; killed_after(writes, [&] { std::ignore = SaveFile{file}.read(); }); ++writes) {
    CAPTURE(writes);
    REQUIRE((SaveFile{file}.read() == SaveContents{}));
    fs::remove(file);
  }
  CHECK(writes > 1);
}

// Without the sync, a power cut could restore the journal, which would roll the write back.
TEST_CASE_FIXTURE(SaveFolder,
                  "a write ends by syncing the folder from which it deleted its journal") {
  use_sample();
  SaveFile save{file};
  const SaveChanges changes{.saved_settings = save.read().saved_settings.value(),
                            .forgotten = {"Zoë"}};

  static std::string last_call;
  const auto deleting = +[](const char* name) {
    last_call = "unlink";
    return unlink(name);
  };
  const auto syncing = +[](const char* /*name*/, int* /*descriptor*/) {
    last_call = "openDirectory";
    return SQLITE_CANTOPEN;
  };
  sqlite3_vfs* const files = sqlite3_vfs_find(nullptr);
  files->xSetSystemCall(files, "unlink", reinterpret_cast<sqlite3_syscall_ptr>(deleting));
  files->xSetSystemCall(files, "openDirectory", reinterpret_cast<sqlite3_syscall_ptr>(syncing));
  save.write(changes);
  files->xSetSystemCall(files, nullptr, nullptr);

  CHECK(last_call == "openDirectory");
}

TEST_CASE_FIXTURE(SaveFolder,
                  "a server whose save was moved does not touch a new file of the same name") {
  use_sample();
  SaveFile moved{file};
  const SaveContents contents = moved.read();
  fs::rename(file, path / "elsewhere");

  // The other server is in the middle of a write, with its journal on disk.
  const SaveChanges changes{.saved_settings = {Mode::coop, 32, 8}, .bans = std::vector<Ban>{}};
  use_sample();
  for (int writes = 0; bytes_of(file) == bytes_of(TICKWIRE_SAMPLE_SAVE); ++writes) {
    REQUIRE(killed_after(writes, [&] { SaveFile{file}.write(changes); }));
  }

  const auto before = files();
  CHECK_THROWS_WITH(moved.write(changes), Contains("moved or deleted"));
  CHECK((files() == before));
  CHECK((SaveFile{file}.read() == contents));
}

}  // namespace
}  // namespace hosting
