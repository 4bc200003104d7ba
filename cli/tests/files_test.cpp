#include "cli/platform/files.hpp"

#include <doctest/doctest.h>

#include <future>
#include <thread>

#include "net/testing/scratch_folder.hpp"

using tickwire::testing::bytes_of;
using tickwire::testing::ScratchFolder;

TEST_CASE_FIXTURE(ScratchFolder, "write_new_file never overwrites an existing file") {
  CHECK_FALSE(cli::write_new_file(path / "file", "one\ntwo\n"));
  CHECK(cli::write_new_file(path / "file", "other") == std::errc::file_exists);
  CHECK(bytes_of(path / "file") == "one\ntwo\n");
}

TEST_CASE_FIXTURE(ScratchFolder, "a file that another program has open for a moment is replaced") {
  std::ifstream reader{write("settings", "old")};
  const auto closing = std::async(std::launch::async, [&] {
    std::this_thread::sleep_for(std::chrono::milliseconds{20});
    reader.close();
  });

  CHECK_FALSE(cli::replace_file(write("draft", "new"), path / "settings"));
  closing.wait();
  CHECK(bytes_of(path / "settings") == "new");
  CHECK_FALSE(exists(path / "draft"));
}

TEST_CASE_FIXTURE(ScratchFolder, "a file and a folder are writable, and a missing one is not") {
  CHECK_FALSE(cli::check_writable(path));
  CHECK_FALSE(cli::check_writable(write("file", "")));
  CHECK(cli::check_writable(path / "missing") == std::errc::no_such_file_or_directory);
}

TEST_CASE_FIXTURE(ScratchFolder,
                  "a lock excludes other locks until it is destroyed, but does not block readers") {
  const std::string bytes(200'000, 'x');
  const cli::FileLock second{write("file", bytes)};
  {
    const cli::FileLock first{path / "file"};
    CHECK(first.try_lock());
    CHECK((bytes_of(path / "file") == bytes));
    CHECK_FALSE(second.try_lock());
  }
  CHECK(second.try_lock());
}
