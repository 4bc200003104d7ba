#include "server/save/save.hpp"

#include <fmt/chrono.h>

#include <tuple>
#include <utility>

#include "cli/platform/process.hpp"

namespace hosting {
namespace {

using namespace std::chrono_literals;

constexpr auto save_interval = 2s;
constexpr auto failure_log_interval = 60s;

}  // namespace

Save::Save(const std::filesystem::path& path, LogCallback log)
    : name_{path.string()}, log_{std::move(log)}, file_{path} {
  contents_ = file_.read();
}

cubes::GameSettings Save::resolve_settings(cubes::GameSettings settings,
                                           const Overrides& overrides) const {
  const auto& [saved_settings, saved] = contents_;
  if (!saved_settings) {
    if (file_.was_empty()) {
      log_(
          fmt::format("warning: {} was empty (0 bytes); if it held a world, stop the server and "
                      "restore a backup",
                      name_));
    }
    log_(fmt::format("saving a new world to {}", name_));
    return settings;
  }

  log_(fmt::format("loaded {}: players {}, bans {}", name_, saved.players.size(),
                   saved.bans.size()));
  if (overrides.size && overrides.size != saved_settings->size) {
    log_(fmt::format("{} keeps its size of {}, not {}", name_, saved_settings->size,
                     *overrides.size));
  }
  if (overrides.seed && overrides.seed != saved_settings->seed) {
    log_(fmt::format(
        "{} keeps its seed of {}, not {}; the console's 'restart seed N' makes new lands", name_,
        saved_settings->seed, *overrides.seed));
  }
  settings.mode = overrides.mode.value_or(saved_settings->mode);
  settings.size = saved_settings->size;
  settings.seed = saved_settings->seed;

  const cubes::MatchSettings& match = saved_settings->match;
  settings.match = {overrides.teams.value_or(match.teams),
                    overrides.score_limit.value_or(match.score_limit),
                    overrides.time_limit_seconds.value_or(match.time_limit_seconds)};
  return settings;
}

cubes::SavedWorld Save::take_contents() {
  return std::move(contents_.saved);
}

void Save::update(cubes::CubeRules& rules, Clock::time_point now) {
  if (writing_.valid()) {
    if (writing_.wait_for(0s) != std::future_status::ready) return;
    handle_result(wait_for_writer());
  }
  if (!save_requested_ && now < next_save_at_) return;

  next_save_at_ = now + save_interval;
  write_was_requested_ = std::exchange(save_requested_, false);
  for (DoneCallback& done : std::exchange(next_callbacks_, {}))
    callbacks_.push_back(std::move(done));
  if (!batch_) take_batch(rules);
  writing_ = std::async(std::launch::async, [this] { write(); });
}

void Save::save_now(DoneCallback done) {
  save_requested_ = true;
  if (done) next_callbacks_.push_back(std::move(done));
}

void Save::finish(cubes::CubeRules& rules) {
  if (writing_.valid()) handle_result(wait_for_writer());
  try {
    write();
    take_batch(rules);
    write();
  } catch (const tickwire::Error& error) {
    throw tickwire::Error{
        fmt::format("cannot save to {}: {}; {}", name_, error.what(), write_rescue_copy(rules))};
  }
  saved_at_ = batch_taken_at_;
  log_(fmt::format("saved to {}", name_));
}

// Writes the whole game to a new file. It uses only the state in memory, because the save may be
// missing, locked or damaged. Returns the outcome, as text for the error message.
std::string Save::write_rescue_copy(cubes::CubeRules& rules) const {
  const std::string name = fmt::format("{}.rescued-{:%Y%m%d-%H%M%S}", name_, cli::local_time());
  std::error_code ignored;
  const bool name_taken = std::filesystem::exists(name, ignored);
  try {
    if (name_taken) throw tickwire::Error{"it exists"};
    SaveFile file{name};
    std::ignore = file.read();
    file.write(rules.take_full_save());
    return fmt::format("the game is saved to {} instead", name);
  } catch (const tickwire::Error& error) {
    if (!name_taken) std::filesystem::remove(name, ignored);
    const auto lost = std::chrono::ceil<std::chrono::seconds>(age());
    return fmt::format("saving to a new file failed too ({}), so the last {} s of play are lost",
                       error.what(), lost.count());
  }
}

// Leaves `batch_` empty if nothing has changed, so that an idle server does not write to disk.
void Save::take_batch(cubes::CubeRules& rules) {
  cubes::SaveChanges changes = rules.take_changes();
  batch_taken_at_ = Clock::now();
  if (changes.saved_settings == contents_.saved_settings && changes.empty()) return;
  contents_.saved_settings = changes.saved_settings;
  batch_ = std::move(changes);
}

void Save::write() {
  if (batch_) {
    file_.write(*batch_);
    batch_.reset();
  } else {
    file_.check_not_moved();
  }
}

// Returns the error message if the write failed.
std::optional<std::string> Save::wait_for_writer() {
  try {
    writing_.get();
  } catch (const tickwire::Error& error) {
    return error.what();
  }
  saved_at_ = batch_taken_at_;
  return std::nullopt;
}

void Save::handle_result(const std::optional<std::string>& failure) {
  const Clock::time_point now = Clock::now();
  if (failure &&
      (write_was_requested_ || failure != last_failure_ || now >= next_failure_log_at_)) {
    log_(fmt::format("cannot save to {}: {}; trying again every 2 s", name_, *failure));
    next_failure_log_at_ = now + failure_log_interval;
  } else if (!failure && last_failure_) {
    // The retried batch was old, so save the changes made since then right away.
    log_(fmt::format("saving to {} works again", name_));
    next_save_at_ = now;
    save_requested_ = save_requested_ || write_was_requested_;
  } else if (!failure && write_was_requested_) {
    log_(fmt::format("saved to {}", name_));
  }

  if (failure || !last_failure_) {
    for (const DoneCallback& done : std::exchange(callbacks_, {})) done(failure);
  }
  last_failure_ = failure;
}

}  // namespace hosting
