// The user's folder of replays.
#include "client/session/replay_files.hpp"

#include <doctest/doctest.h>

#include "cli/platform/process.hpp"
#include "net/testing/scratch_folder.hpp"

using namespace client;
using tickwire::testing::ScratchFolder;

TEST_CASE("replays are listed newest first, without folders or hidden files") {
  ScratchFolder folder;
  folder.write("old.replay", std::string(1'500'000, 'x'));
  folder.write("new ##%s.bin", "x");
  folder.write(".hidden", "x");
  std::filesystem::create_directory(folder.path / "inner");
  const auto old = folder.path / "old.replay";
  std::filesystem::last_write_time(old,
                                   std::filesystem::last_write_time(old) - std::chrono::hours{1});

  const auto files = list_replays(folder.path);

  REQUIRE(files.size() == 2);
  CHECK(files[0].name == "new ##%s.bin");
  CHECK(files[0].size == "1 kB");
  CHECK(files[1].name == "old");
  CHECK(files[1].size == "1.5 MB");
  CHECK(list_replays(folder.path / "missing").empty());
}

TEST_CASE("a new recording gets a folder, and never the name of another") {
  ScratchFolder folder;
  for (int i = 0; i < 3; ++i) {
    const auto path = new_replay_path(folder.path / "replays", cubes::Mode::arena);
    folder.write("replays/" + path.filename().string(), "x");
  }

  const auto files = list_replays(folder.path / "replays");
  REQUIRE(files.size() == 3);
  CHECK(files[0].name.starts_with("arena-2"));
  CHECK_THROWS_WITH(new_replay_path(replay_folder({}), cubes::Mode::coop),
                    doctest::Contains("no home folder"));
}

TEST_CASE("a typed path may have quotes, spaces around it, a tilde, or only the name") {
  ScratchFolder folder;
  folder.write("mine.replay", "x");

  CHECK(typed_replay_path(" \"/a b/c\" ", folder.path) == "/a b/c");
  CHECK(typed_replay_path("'/a b/c'", folder.path) == "/a b/c");
  CHECK(typed_replay_path("~/c", folder.path) == cli::home_folder() / "c");
  CHECK(typed_replay_path("mine.replay", folder.path) == folder.path / "mine.replay");
  CHECK(typed_replay_path("other.replay", folder.path) == "other.replay");
}
