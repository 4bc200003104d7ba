// Test fixtures: a folder for a save file, and a game that saves to it.
#pragma once

#include <SQLiteCpp/Database.h>

#include <map>

#include "net/testing/eventually.hpp"
#include "net/testing/scratch_folder.hpp"
#include "server/save/save.hpp"
#include "world/testing/test_game.hpp"

namespace hosting {

using namespace cubes;
using namespace cubes::testing;
namespace fs = std::filesystem;
using doctest::Contains;
using tickwire::testing::bytes_of;
using tickwire::testing::eventually;

inline void check_contains(const std::string& text, const std::string& part) {
  CHECK_MESSAGE(text.find(part) != std::string::npos, text, " lacks ", part);
}

struct SaveFolder : tickwire::testing::ScratchFolder {
  void write_save(const std::string& bytes) { write("world.db", bytes); }
  void use_sample() { write_save(bytes_of(TICKWIRE_SAMPLE_SAVE)); }
  void run_sql(const char* sql) const {
    SQLite::Database{file, SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE}.exec(sql);
  }

  [[nodiscard]] std::map<fs::path, std::string> files() const {
    std::map<fs::path, std::string> all;
    for (const auto& entry : fs::directory_iterator{path}) all[entry] = bytes_of(entry);
    return all;
  }

  /// Tries to open the save, and returns the error, or an empty string on success. Also checks that
  /// nothing in the folder changed.
  [[nodiscard]] std::string open_error() const {
    const auto before = files();
    std::string why;
    try {
      const Save save{file, {}};
    } catch (const tickwire::UsageError& error) {
      why = error.what();
      check_contains(why, file.string());
    }
    CHECK((files() == before));
    return why;
  }

  fs::path file = path / "world.db";
};

/// One run of a server, wired as tickwire-server wires it.
struct SavingServer {
  explicit SavingServer(const fs::path& file, const Save::Overrides& overrides = {})
      : save{file, [this](std::string_view line) { log += std::string{line} + '\n'; }},
        settings{save.resolve_settings({.mode = Mode::sandbox, .size = 64, .seed = 5}, overrides)},
        game{{.mode = settings.mode,
              .seed = settings.seed,
              .size = settings.size,
              .flat = false,
              .saved = save.take_contents()}} {}

  /// Runs the game until the log contains `text`, then returns the log and clears it.
  std::string wait_for_log(std::string_view text) {
    const bool found = eventually([&] {
      if (log.find(text) != std::string::npos) return true;
      game.run(1ms);
      save.update(game.rules);
      return false;
    });
    REQUIRE_MESSAGE(found, log);
    return std::exchange(log, {});
  }

  void save_now() {
    save.save_now();
    wait_for_log("saved to");
  }

  std::vector<Patch> ground() {
    std::vector<Patch> patches;
    const GameContext& context = game.systems.context;
    for (const auto key : all_patch_keys(context.map())) {
      patches.push_back(context.level.patch(key).value());
    }
    return patches;
  }

  void dig(Guest& guest, Land land) {
    const std::vector<Patch> before = ground();
    game.teleport(guest.client.id(), field, land);
    game.run(300ms);
    game.tap(guest, {.aim = west, .dig = true});
    game.run(100ms);
    REQUIRE((ground() != before));
  }

  std::string log;
  Save save;
  cubes::GameSettings settings;
  TestGame game;
};

inline bool operator==(const SaveContents& one, const SaveContents& other) {
  return one.saved_settings == other.saved_settings && one.saved.ground == other.saved.ground &&
         one.saved.players == other.saved.players && one.saved.bans == other.saved.bans &&
         one.saved.admins == other.saved.admins;
}

}  // namespace hosting
