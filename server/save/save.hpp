// Saves a running game to a file periodically. docs/saves.md describes what is saved.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <future>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/save/save_file.hpp"
#include "world/rules/rules.hpp"

namespace hosting {

/// Use it on the server's thread, where the log callback also runs. A background thread writes.
///
///     Save save{path, log};
///     settings.game = save.resolve_settings(settings.game, overrides);
///     CubeRules rules{settings.game, listener, save.take_contents()};
///     // Create the Server, and call save.update(rules) after each update. When it has stopped:
///     save.finish(rules);
class Save {
 public:
  using Clock = std::chrono::steady_clock;
  /// Receives log lines: what was loaded, write failures and recoveries.
  using LogCallback = std::function<void(std::string_view)>;
  /// Receives the error, or nothing if the write succeeded.
  using DoneCallback = std::function<void(const std::optional<std::string>& failure)>;

  /// The values that the host set explicitly, with a flag or in the config file.
  struct Overrides {
    std::optional<cubes::Mode> mode;
    std::optional<int> size;
    std::optional<std::uint64_t> seed;
    std::optional<bool> teams;
    std::optional<int> score_limit;
    std::optional<int> time_limit_seconds;
  };

  /// Opens or creates the file, and locks it against other servers. Throws tickwire::UsageError,
  /// without changing the file, if it is damaged, from a newer version, not a save, in use or
  /// inaccessible.
  Save(const std::filesystem::path& path, LogCallback log);
  Save(const Save&) = delete;
  Save& operator=(const Save&) = delete;

  /// Merges the saved settings into `settings`. The saved size and seed always win, and a
  /// conflicting override is logged. The saved mode and match settings each win unless overridden.
  /// A new save changes nothing.
  [[nodiscard]] cubes::GameSettings resolve_settings(cubes::GameSettings settings,
                                                     const Overrides& overrides) const;
  /// Moves out the loaded state, for the rules' constructor. Call it only once.
  [[nodiscard]] cubes::SavedWorld take_contents();

  /// Every 2 s, starts a background write of what has changed. Never waits for the disk.
  void update(cubes::CubeRules& rules, Clock::time_point now = Clock::now());
  /// Makes the next `update` start a write. "saved to FILE", or the error, is logged when it ends.
  /// A later `update` then calls `done`, if given.
  void save_now(DoneCallback done = {});
  /// Blocks until everything is on disk. If the write fails, tries to write the whole game to a new
  /// file in the same folder, and then throws tickwire::Error.
  void finish(cubes::CubeRules& rules);

  /// How much play a crash would lose now.
  [[nodiscard]] tickwire::Duration age() const { return Clock::now() - saved_at_; }
  /// The error from the latest write, if it failed.
  [[nodiscard]] const std::optional<std::string>& failure() const { return last_failure_; }

 private:
  void take_batch(cubes::CubeRules& rules);
  void write();
  std::string write_rescue_copy(cubes::CubeRules& rules) const;
  std::optional<std::string> wait_for_writer();
  void handle_result(const std::optional<std::string>& failure);

  std::string name_;
  LogCallback log_;
  SaveFile file_;
  SaveContents contents_;

  /// The changes being written. Only one batch is in flight at a time. While the disk is slow or
  /// failing, later changes accumulate in the rules, bounded by the size of the world. While
  /// `writing_` is valid, only the writer thread may touch `batch_` and `file_`.
  std::optional<cubes::SaveChanges> batch_;
  Clock::time_point batch_taken_at_;
  /// When the state that is now on disk was copied from the game.
  Clock::time_point saved_at_ = Clock::now();
  Clock::time_point next_save_at_;

  bool save_requested_ = false;
  /// Whether `save_now` requested the write in flight.
  bool write_was_requested_ = false;
  /// The callbacks that wait for the next write, and for the one in flight.
  std::vector<DoneCallback> next_callbacks_;
  std::vector<DoneCallback> callbacks_;
  std::optional<std::string> last_failure_;
  Clock::time_point next_failure_log_at_;

  /// Declared last, because its destructor waits for the writer, which uses the other members.
  std::future<void> writing_;
};

}  // namespace hosting
