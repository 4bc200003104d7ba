#include <sqlite3.h>
#ifndef _WIN32
#include <sys/resource.h>
#endif

#include <csignal>
#include <random>

#include "server/save/tests/saved_game.hpp"

namespace hosting {
namespace {

#ifdef _WIN32
constexpr const char* missing_folder = "not found";
constexpr const char* null_device = "NUL";

/// Makes every SQLite write fail while this object exists.
struct FullDisk {
  FullDisk() { replace_write(reinterpret_cast<sqlite3_syscall_ptr>(&fail)); }
  ~FullDisk() { replace_write(nullptr); }

  static int fail() { return 0; }
  static void replace_write(sqlite3_syscall_ptr write) {
    sqlite3_vfs* const files = sqlite3_vfs_find(nullptr);
    files->xSetSystemCall(files, "WriteFile", write);
  }
};
#else
constexpr const char* missing_folder = "No such";
constexpr const char* null_device = "/dev/null";

/// Stops this process from growing any file while this object exists.
struct FullDisk {
  FullDisk() {
    std::signal(SIGXFSZ, SIG_IGN);
    getrlimit(RLIMIT_FSIZE, &original);
    const rlimit none{0, original.rlim_max};
    setrlimit(RLIMIT_FSIZE, &none);
  }
  ~FullDisk() { setrlimit(RLIMIT_FSIZE, &original); }

  rlimit original{};
};
#endif

TEST_CASE_FIXTURE(SaveFolder,
                  "after a clean stop, the ground, the players and the bans are all there") {
  const std::string name = "Zoë'); DROP TABLE--";
  std::vector<Patch> ground;
  std::vector<Ban> bans;
  Player left;
  {
    SavingServer run{file};
    Guest& zoe = run.game.try_join(name, 1);
    run.game.leave(run.game.try_join("Bo", 2));
    run.dig(zoe, Land::meadows);
    run.save_now();

    run.dig(zoe, Land::ashlands);
    zoe.client.send({"/party join Κρυφή"});
    Score& score = run.game.systems.context.profiles.at(zoe.client.id()).score;
    score = {.id = score.id, .points = 4'000'000'000, .kills = 2, .deaths = 3};
    run.game.admin.forget("Bo");
    run.game.admin.ban({.name = "Eve", .key = key_of(7), .reason = "it's \"spam\""});
    run.game.admin.ban({.address = tickwire::parse_bind_address("192.0.2.7")});
    run.game.admin.ban(
        {.key = key_of(8), .address = tickwire::parse_bind_address("[2001:db8::1]")});
    run.game.run(200ms);

    ground = run.ground();
    bans = run.game.admin.bans();
    left = run.game.player(zoe);
    run.game.match.server.stop("bye");
    run.game.run(2s);
    run.save.finish(run.game.rules);
  }
  CHECK(files().size() == 1);

  SavingServer run{file};
  CHECK((run.ground() == ground));
  CHECK((run.game.admin.bans() == bans));
  CHECK(run.game.try_join(name, 2).client.state() == tickwire::ClientState::ended);

  const Player back = run.game.player(run.game.try_join(name, 1));
  CHECK(back.land == Land::ashlands);
  CHECK(back.at == left.at);
  const Profile& profile = *run.game.systems.context.profiles.find_by_name(name);
  CHECK(profile.score.points == 4'000'000'000);
  CHECK(std::pair{profile.score.kills, profile.score.deaths} == std::pair{2, 3});
  CHECK(run.game.systems.chat.party_name(profile) == "Κρυφή");
  CHECK(run.game.try_join("Bo", 3).client.state() == tickwire::ClientState::playing);
}

TEST_CASE_FIXTURE(SaveFolder, "a save keeps its size and seed, and its mode unless one is chosen") {
  constexpr std::uint64_t max_seed = UINT64_MAX;
  {
    SavingServer run{file};
    run.save_now();
    run.game.admin.restart(Mode::coop, max_seed);
    run.save.finish(run.game.rules);
  }
  CHECK(SavingServer{file}.settings.mode == Mode::coop);

  const SavingServer run{file, {.mode = Mode::sandbox, .size = 128, .seed = 9}};
  CHECK(run.settings.mode == Mode::sandbox);
  CHECK(run.settings.size == 64);
  CHECK(run.settings.seed == max_seed);
  check_contains(run.log, "keeps its size of 64, not 128");
  check_contains(run.log, "keeps its seed");
}

TEST_CASE_FIXTURE(SaveFolder, "a save keeps each of the arena's settings unless it is chosen") {
  {
    SavingServer run{file};
    run.save_now();
    run.game.admin.restart(std::nullopt, std::nullopt, MatchSettings{true, 7, 0});
    run.save.finish(run.game.rules);
  }
  const auto match_with = [&](const Save::Overrides& overrides) {
    return Save{file, [](std::string_view) {}}.resolve_settings({}, overrides).match;
  };

  CHECK((match_with({}) == MatchSettings{true, 7, 0}));
  CHECK((match_with({.teams = false, .time_limit_seconds = 60}) == MatchSettings{false, 7, 60}));
  CHECK((match_with({.score_limit = 0}) == MatchSettings{true, 0, 0}));
}

/// Format 1 cannot hold these. The sample of format 2 holds exactly these values.
void add_admins_and_subnet_ban(SavedWorld& saved) {
  saved.admins = {{"Zoë", key_of(1)}, {"", key_of(9)}};
  saved.bans.push_back({.address = tickwire::parse_bind_address("192.0.2.0"),
                        .prefix_bits = 24,
                        .expires = WallTime{4'000'000'000s}});
}

// Never regenerate a sample: it represents the saves that hosts already have.
TEST_CASE_FIXTURE(SaveFolder, "the stored sample of format 1 opens") {
  use_sample();
  Save save{file, [](std::string_view) {}};
  const cubes::GameSettings settings = save.resolve_settings({}, {});
  const SavedWorld saved = save.take_contents();

  CHECK((SavedSettings{settings.mode, settings.size, settings.seed, settings.match} ==
         SavedSettings{Mode::sandbox, 32, 7}));
  REQUIRE(saved.players.size() == 2);
  CHECK((saved.players[1] ==
         SavedPlayer{"Zoë", key_of(1), Land::ashlands, 13920, 19680, 170, 5, 2, "Moles"}));

  REQUIRE(saved.bans.size() == 2);
  CHECK(
      (saved.bans[0] == Ban{"Eve", key_of(7), tickwire::parse_bind_address("192.0.2.7"), "spam"}));
  CHECK((saved.bans[1] == Ban{.address = tickwire::parse_bind_address("[2001:db8::1]")}));

  REQUIRE(saved.ground.size() == 32);
  const std::map ground(saved.ground.begin(), saved.ground.end());
  const Tile dug{13, 20};
  const Patch& patch = ground.at(patch_key(Land::ashlands, dug));
  CHECK(patch.height(dug) == 0);
  CHECK(patch.height({12, 21}) == 6);
  CHECK(patch.worked_tiles == std::uint64_t{1} << (4 * 8 + 5));
}

TEST_CASE_FIXTURE(SaveFolder, "the stored sample of format 2 opens") {
  use_sample();
  SaveContents expected = SaveFile{file}.read();
  expected.saved_settings = SavedSettings{Mode::arena, 32, 7, {true, 9, 120}};
  expected.saved.players[1].channels = "trade help";
  add_admins_and_subnet_ban(expected.saved);

  write_save(bytes_of(fs::path{TICKWIRE_SAMPLE_SAVE}.replace_filename("format-2.db")));

  CHECK((SaveFile{file}.read() == expected));
}

TEST_CASE_FIXTURE(SaveFolder, "a save of format 1 is upgraded, and loses nothing") {
  use_sample();
  SaveContents expected = SaveFile{file}.read();
  CHECK(bytes_of(file) == bytes_of(TICKWIRE_SAMPLE_SAVE));

  expected.saved.players[0].channels = "trade help";
  add_admins_and_subnet_ban(expected.saved);
  SaveFile{file}.write({.saved_settings = *expected.saved_settings,
                        .players = {expected.saved.players[0]},
                        .bans = expected.saved.bans,
                        .admins = expected.saved.admins});

  CHECK((SaveFile{file}.read() == expected));
  CHECK(SQLite::Database::getHeaderInfo(file.string()).userVersion == 2);

  const std::string upgraded = bytes_of(file);
  for (const char* damage :
       {"DROP TABLE admins", "UPDATE admins SET key = ''", "UPDATE bans SET prefix_bits = 33",
        "UPDATE bans SET expires = -1", "UPDATE world SET teams = 1",
        "UPDATE world SET score_limit = 10001", "UPDATE world SET time_limit = -1"}) {
    CAPTURE(damage);
    write_save(upgraded);
    run_sql(damage);
    check_contains(open_error(), "it is damaged");
  }
}

TEST_CASE_FIXTURE(SaveFolder,
                  "a file that is not ours, or is newer, is refused and left untouched") {
  for (const std::string& bytes : {std::string{"x"}, std::string(5000, 'x')}) {
    write_save(bytes);
    check_contains(open_error(), "not a tickwire save");
  }

  use_sample();
  run_sql("PRAGMA user_version = 3");
  check_contains(open_error(), "newer tickwire (format 3");

  // If SQLite opened this database, it would merge the write-ahead log into the file.
  const SaveFolder elsewhere;
  SQLite::Database other{elsewhere.file, SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE};
  other.exec("PRAGMA journal_mode = WAL; CREATE TABLE recipes (name)");
  for (const auto& entry : fs::directory_iterator{elsewhere.path}) {
    write(entry.path().filename().string(), bytes_of(entry.path()));
  }
  check_contains(open_error(), "not a tickwire save");
}

TEST_CASE_FIXTURE(SaveFolder, "a damaged save is refused and left untouched") {
  for (const char* damage :
       {"DROP TABLE bans", "ALTER TABLE players DROP COLUMN party", "DELETE FROM world",
        "DELETE FROM ground WHERE x = 1 AND z = 2", "UPDATE world SET size = 64",
        "UPDATE world SET size = 5000", "UPDATE world SET mode = 'race'",
        "UPDATE ground SET x = 4 WHERE x = 3", "UPDATE ground SET heights = 'ff'",
        "UPDATE ground SET worked = heights", "UPDATE players SET land = 2",
        "UPDATE players SET x = -1", "UPDATE players SET key = 'mine'",
        "UPDATE players SET party = char(27)",
        "UPDATE players SET name = char(155) WHERE name != 'Zoë'",
        "UPDATE bans SET address = 'nowhere'", "UPDATE bans SET address = '', key = ''",
        "PRAGMA user_version = 0"}) {
    CAPTURE(damage);
    use_sample();
    run_sql(damage);
    check_contains(open_error(), "it is damaged");
  }

  use_sample();
  run_sql("UPDATE players SET kills = -1 WHERE name = 'Zoë'");
  check_contains(open_error(), "row 2 of players has a bad kills");

  const std::string intact = bytes_of(TICKWIRE_SAMPLE_SAVE);
  for (std::size_t length = 50; length < intact.size(); length += 997) {
    CAPTURE(length);
    write_save(intact.substr(0, length));
    check_contains(open_error(), "damaged");
  }
}

TEST_CASE_FIXTURE(SaveFolder, "random corruption is either refused or hits only unused bytes") {
  use_sample();
  const std::string intact = bytes_of(file);
  const SaveContents expected = SaveFile{file}.read();
  std::mt19937 random{1};

  int refused = 0;
  for (std::size_t at = 0; at + 32 <= intact.size(); at += 101) {
    CAPTURE(at);
    std::string damaged = intact;
    for (std::size_t i = at; i < at + 32; ++i) damaged[i] = static_cast<char>(random());
    write_save(damaged);

    if (!open_error().empty()) {
      ++refused;
      continue;
    }
    CHECK((SaveFile{file}.read() == expected));
  }
  CHECK(refused > 40);
}

TEST_CASE_FIXTURE(SaveFolder, "a save in use is refused, and so is a path that cannot hold one") {
  write_save("");
  {
    const Save first{file, {}};
    check_contains(open_error(), "in use by another server");
  }
  CHECK(open_error().empty());

  CHECK_THROWS_WITH_AS(Save(path, {}), Contains("Is a directory"), tickwire::UsageError);
  CHECK_THROWS_WITH_AS(Save(path / "no/world.db", {}), Contains(missing_folder),
                       tickwire::UsageError);
  CHECK_THROWS_WITH_AS(Save(null_device, {}), Contains("not a regular"), tickwire::UsageError);
}

TEST_CASE_FIXTURE(SaveFolder,
                  "writes that fail are reported and retried, and then nothing is missing") {
  std::vector<Patch> ground;
  {
    SavingServer run{file};
    Guest& ada = run.game.try_join("Ada", 1);
    run.save_now();
    {
      const FullDisk full_disk;
      const auto failing_since = std::chrono::steady_clock::now();
      for (const Land land : {Land::meadows, Land::ashlands}) {
        run.dig(ada, land);
        run.save.save_now();
        run.wait_for_log("cannot save to");
        const auto unsaved_for = std::chrono::steady_clock::now() - failing_since;
        CHECK(run.save.age() >= unsaved_for);
      }
    }
    run.wait_for_log("works again");
    run.save_now();
    ground = run.ground();
  }
  CHECK((SavingServer{file}.ground() == ground));
}

TEST_CASE_FIXTURE(SaveFolder,
                  "a failed final save is reported, and leaves the previous save intact") {
  std::vector<Patch> ground;
  {
    SavingServer run{file};
    run.save_now();
    ground = run.ground();
    run.game.admin.restart(std::nullopt, 6);

    const FullDisk full_disk;
    CHECK_THROWS_WITH_AS(run.save.finish(run.game.rules), Contains("are lost"), tickwire::Error);
  }
  CHECK((SavingServer{file}.ground() == ground));
}

TEST_CASE_FIXTURE(SaveFolder, "a stop while another program reads the save loses nothing") {
  std::vector<Patch> ground;
  {
    SavingServer run{file};
    Guest& ada = run.game.try_join("Ada", 1);
    run.game.leave(run.game.try_join("Bo", 2));
    run.game.admin.ban({.key = key_of(7)});
    run.save_now();

    SQLite::Database reader{file};
    reader.exec("BEGIN; SELECT * FROM world");
    run.dig(ada, Land::meadows);
    ground = run.ground();
    CHECK_THROWS_WITH_AS(run.save.finish(run.game.rules),
                         Contains("in use by another program; the game is saved to"),
                         tickwire::Error);
  }

  REQUIRE(files().size() == 2);
  SavingServer run{files().rbegin()->first};
  check_contains(run.log, "players 2, bans 1");
  CHECK((run.ground() == ground));
}

TEST_CASE_FIXTURE(SaveFolder, "names saved under another Unicode version keep their scores") {
  // Unicode 16 changed the first three names. The other three are the equivalent cases for the
  // Unicode version that this build uses.
  const std::vector<std::string> names{"B\u0897\u0897\u0897\u0897", "\uA7CB", "\u0264",
                                       "A\u0363\u0363\u0363\u0363", "\uA7B3", "\uAB53"};
  {
    SavingServer run{file};
    run.save_now();
  }
  {
    SaveFile save{file};
    SaveChanges changes{.saved_settings = save.read().saved_settings.value()};
    for (unsigned i = 0; i < names.size(); ++i) {
      changes.players.push_back({.name = names[i], .key = key_of(i + 1), .points = 100U + i});
    }
    save.write(changes);
  }

  SavingServer run{file};
  for (unsigned i = 0; i < names.size(); ++i) {
    CAPTURE(names[i]);
    Guest& owner = run.game.try_join(names[i], i + 1);
    REQUIRE(owner.client.state() == tickwire::ClientState::playing);
    CHECK(run.game.systems.context.profiles.at(owner.client.id()).score.points == 100U + i);
    run.game.leave(owner);
  }
  CHECK(run.game.rules.take_full_save().players.size() == names.size());
}

TEST_CASE_FIXTURE(SaveFolder, "an empty save file causes a warning, and a new one does not") {
  CHECK(SavingServer{file}.log.find("warning") == std::string::npos);
  write_save("");
  check_contains(SavingServer{file}.log, "world.db was empty (0 bytes)");
}

TEST_CASE_FIXTURE(SaveFolder,
                  "a save restored from a dump is refused, and the suggested fix works") {
  use_sample();
  run_sql("PRAGMA application_id = 0; PRAGMA user_version = 0");
  const std::string why = open_error();
  REQUIRE(why.find("PRAGMA") != std::string::npos);

  run_sql(why.c_str() + why.find("PRAGMA"));
  CHECK(open_error().empty());
}

TEST_CASE_FIXTURE(SaveFolder, "play goes on while a backup holds the file, and the save follows") {
  SavingServer run{file};
  SQLite::Database backup{file};
  backup.exec("BEGIN; SELECT * FROM world");

  // If `update` waited for the disk, it would time out, because the backup holds the lock.
  run.save.save_now();
  run.save.update(run.game.rules);
  run.game.run(50ms);
  run.save.update(run.game.rules);
  backup.exec("COMMIT");

  CHECK(run.wait_for_log("saved to").find("cannot") == std::string::npos);
  CHECK(backup.execAndGet("SELECT count(*) FROM ground").getInt() == 128);
}

#ifdef _WIN32
TEST_CASE_FIXTURE(SaveFolder, "a save in use can be copied, but not moved or deleted") {
  SavingServer run{file};
  run.save_now();

  CHECK_THROWS(fs::rename(file, path / "elsewhere"));
  CHECK_THROWS(fs::remove(file));
  fs::copy_file(file, path / "backup");
  CHECK(SaveFile{path / "backup"}.read().saved.ground.size() == 128);
  run.save_now();
}
#else
TEST_CASE_FIXTURE(SaveFolder, "a moved save is detected even while nothing changes") {
  SavingServer run{file};
  run.save_now();

  fs::rename(file, path / "elsewhere");
  run.save.save_now();
  check_contains(run.wait_for_log(file.string()), "moved or deleted");

  fs::rename(path / "elsewhere", file);
  run.save.save_now();
  check_contains(run.wait_for_log("saved to"), "works again");
}

TEST_CASE_FIXTURE(SaveFolder, "a game whose save was deleted goes to a new file when it stops") {
  std::vector<Patch> ground;
  {
    SavingServer run{file};
    Guest& ada = run.game.try_join("Ada", 1);
    run.game.leave(run.game.try_join("Bo", 2));
    run.save_now();
    fs::remove(file);

    run.dig(ada, Land::meadows);
    run.save.save_now();
    check_contains(run.wait_for_log("cannot save to"), "moved or deleted");
    run.dig(ada, Land::ashlands);
    ground = run.ground();
    CHECK_THROWS_WITH_AS(run.save.finish(run.game.rules), Contains("world.db.rescued-"),
                         tickwire::Error);
  }

  REQUIRE(files().size() == 1);
  SavingServer run{files().begin()->first};
  check_contains(run.log, "players 2");
  CHECK((run.ground() == ground));
}
#endif

TEST_CASE_FIXTURE(SaveFolder, "changes are saved automatically within 2 s") {
  SavingServer run{file};
  run.save_now();
  Save::Clock::time_point now = Save::Clock::now();

  for (const char* name : {"Ada Lovelace", "Bo Peep"}) {
    run.game.try_join(name, 1);
    now += 2s;
    REQUIRE(eventually([&] {
      run.save.update(run.game.rules, now);
      return bytes_of(file).find(name) != std::string::npos;
    }));
  }
}

TEST_CASE_FIXTURE(SaveFolder, "while nothing changes, nothing is written") {
  SavingServer run{file};
  run.game.try_join("Ada", 1);
  run.save_now();
  run.game.run(1s);

  const FullDisk full_disk;
  run.save.save_now();
  CHECK(run.wait_for_log(file.string()).starts_with("saved to"));
}

}  // namespace
}  // namespace hosting
