// Keeps a running game in a file. docs/saves.md tells hosts what is kept.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <future>
#include <optional>
#include <string>
#include <string_view>

#include "server/save/save_file.hpp"
#include "world/rules/rules.hpp"

namespace hosting {

/// All calls, and all calls back, are on the server's thread. Another thread does the writing.
///
///     Save save{path, log};
///     settings.game = save.settle(settings.game, chosen);
///     CubeRules rules{settings.game, listener, save.take_contents()};
///     // Make the Server. After each of its updates, save.offer(rules). Once it has stopped:
///     save.finish(rules);
class Save {
 public:
  using Clock = std::chrono::steady_clock;
  /// Takes a line for the log: what was loaded, a failure to write, a recovery.
  using LogCallback = std::function<void(std::string_view)>;

  /// What the host gave, by a flag or in the config.
  struct Overrides {
    std::optional<cubes::Mode> mode;
    std::optional<int> size;
    std::optional<std::uint64_t> seed;
  };

  /// Opens the file or makes it, and holds it against other servers. Throws tickwire::UsageError
  /// for one that is damaged, newer, not a save, in use or out of reach, and leaves it untouched.
  Save(const std::filesystem::path& path, LogCallback log);
  Save(const Save&) = delete;
  Save& operator=(const Save&) = delete;

  /// A save keeps its own size and seed, and the log says so if others were chosen. It keeps its
  /// mode unless one was chosen. A new save leaves `settings` as they are.
  [[nodiscard]] cubes::Settings resolve_settings(cubes::Settings settings,
                                                 const Overrides& overrides) const;
  /// For the rules' constructor. Once.
  [[nodiscard]] cubes::Saved take_contents();

  /// Hands the writer what has changed, every 2 s. Never waits for the disk.
  void update(cubes::CubeRules& rules, Clock::time_point now = Clock::now());
  /// Makes the next `update` save. The log gets "saved to FILE" once that is on disk, or why not.
  void save_now() { save_requested_ = true; }
  /// Waits until all is on disk. If the file cannot take it, throws tickwire::Error, after writing
  /// the whole game to a new file beside it if that is possible.
  void finish(cubes::CubeRules& rules);

  /// How much play a crash would lose now.
  [[nodiscard]] tickwire::Duration age() const { return Clock::now() - saved_at_; }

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

  /// One batch at a time is on its way. While the disk is slow or failing, later changes gather in
  /// the rules, where they take no more room than the world does. The writer alone touches this and
  /// the file while `writing_` is valid.
  std::optional<cubes::Changes> batch_;
  Clock::time_point batch_taken_at_;
  /// The moment of the game that the file holds.
  Clock::time_point saved_at_ = Clock::now();
  Clock::time_point next_save_at_;

  bool save_requested_ = false;
  /// The write under way was asked for.
  bool write_was_requested_ = false;
  /// Why the write before it failed.
  std::optional<std::string> last_failure_;
  Clock::time_point next_failure_log_at_;

  /// Last, since its destructor waits for the writer.
  std::future<void> writing_;
};

}  // namespace hosting
