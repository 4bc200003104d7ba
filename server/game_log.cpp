#include "server/game_log.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <system_error>
#include <utility>

#include "cli/platform/process.hpp"
#include "net/base/ticks.hpp"

namespace hosting {
namespace {

using tickwire::Departure;

constexpr int tick_rate = cubes::Cubes::tick_rate;
constexpr int full_rate = cubes::Cubes::snapshot_rate;
constexpr tickwire::Tick overload_notice_interval = tickwire::Tick{10} * tick_rate;
constexpr tickwire::Tick suppressed_notice_interval = tickwire::Tick{10} * tick_rate;
// Dropping fewer ticks than this in a second is normal on a busy machine.
constexpr std::uint64_t min_logged_stall_ticks = tick_rate / 10;

std::string_view departure_suffix(Departure why) {
  switch (why) {
    case Departure::left:
      return "";
    case Departure::timed_out:
      return " (timed out)";
    case Departure::kicked:
      return " (kicked)";
    case Departure::bad_message:
      return " (sent a bad message)";
    case Departure::overflow:
      return " (fell too far behind)";
    case Departure::shutdown:
      return " (the server is stopping)";
  }
  return "";
}

}  // namespace

void GameLog::open_file(const std::filesystem::path& path) {
  try {
    file_ = std::make_unique<cli::AsyncLog>(path);
    file_path_ = path;
  } catch (const std::system_error& error) {
    throw tickwire::UsageError{
        fmt::format("cannot open the log file {}: {}", path.string(), error.code().message())};
  }
}

void GameLog::reopen_file() {
  if (!file_) return write("got SIGUSR1, but there is no --log-file to reopen");
  try {
    open_file(file_path_);
    write("reopened " + file_path_.string());
  } catch (const tickwire::UsageError& error) {
    write(fmt::format("{}; still writing to the old one", error.what()));
  }
}

void GameLog::write(std::string_view line) {
  if (stream_) stream_->write(line);
  if (file_) file_->write(line);
}

void GameLog::failed(std::string_view error) {
  if (file_) file_->write(fmt::format("error: {}", error));
}

void GameLog::set_client_limit(int max_clients) {
  report_suppressed_lines();
  join_leave_limiter_ = chat_limiter_ = LogRateLimiter{max_clients};
}

void GameLog::started(const cubes::GameSettings& game, const tickwire::ServerOptions& network) {
  write(fmt::format("{}: {}, lands of {} tiles, seed {}, up to {} players{}{}", game.name,
                    describe_mode(game), game.size, game.seed, network.max_players,
                    network.require_encryption ? ", encrypted only" : "",
                    network.password.empty() ? "" : ", with a password"));
  if (network.max_spectators > 0) {
    const double delay = tickwire::in_seconds(network.spectator_delay);
    write(fmt::format("spectators: up to {}, with {} delay", network.max_spectators,
                      delay > 0 ? fmt::format("a {:g} s", delay) : "no"));
  }
  if (!network.record_file.empty()) write("recording to " + network.record_file);
}

void GameLog::has_key(std::string_view fingerprint, const ServerKey& key) {
  write(fmt::format("the server's key has fingerprint {}", fingerprint));
  if (key.secret) return write("the key is stored in " + key.origin);
  write(
      fmt::format("warning: the key is temporary, so players cannot recognise this server after "
                  "a restart ({}); pass --key-file to keep one",
                  key.origin));
}

void GameLog::listening(const tickwire::Address& bound) {
  write(fmt::format("listening on {}", to_string(bound)));

  const std::vector<tickwire::Address> addresses = tickwire::reachable_addresses(bound);
  std::vector<std::string> texts;
  texts.reserve(addresses.size());
  for (const tickwire::Address& address : addresses) texts.push_back(to_string(address));

  if (texts.front().starts_with("127.") || texts.front().starts_with("[::1]")) {
    return write(fmt::format("only this machine can join, at {}", texts.front()));
  }
  write(fmt::format("friends can connect to {}", fmt::join(texts, " or ")));
  if (!cli::firewall_hint().empty()) write(cli::firewall_hint());
}

void GameLog::check_stats(const tickwire::ServerStats& stats) {
  if (stats.tick < last_check_tick_ + tick_rate) return;
  last_check_tick_ = stats.tick;
  check_overload(stats);

  join_leave_limiter_.refill();
  chat_limiter_.refill();
  if (stats.tick >= next_suppressed_notice_) {
    next_suppressed_notice_ = stats.tick + suppressed_notice_interval;
    report_suppressed_lines();
  }

  const std::uint64_t dropped =
      stats.dropped_ticks - std::exchange(last_dropped_ticks_, stats.dropped_ticks);
  if (dropped < min_logged_stall_ticks) return;
  write(fmt::format("the server stalled for {:.1f} s", 1.0 * dropped / tick_rate));
}

void GameLog::check_overload(const tickwire::ServerStats& stats) {
  const int rate = stats.snapshots_per_second;
  if (rate == logged_snapshot_rate_ || stats.tick < next_overload_notice_) return;
  logged_snapshot_rate_ = rate;
  next_overload_notice_ = stats.tick + overload_notice_interval;

  if (rate == full_rate) {
    write(fmt::format("no longer overloaded: {} snapshots a second", rate));
  } else {
    write(fmt::format("overloaded: {} players get {} snapshots a second instead of {}",
                      stats.players, rate, full_rate));
  }
}

void GameLog::report_suppressed_lines() {
  const std::uint64_t joins_and_leaves = join_leave_limiter_.take_suppressed_count();
  const std::uint64_t chat = chat_limiter_.take_suppressed_count();
  if (joins_and_leaves + chat == 0) return;
  write(fmt::format("too many to log: {} joins and leaves, {} chat lines", joins_and_leaves, chat));
}

void GameLog::stopped(const tickwire::ServerStats& stats) {
  report_suppressed_lines();
  write(fmt::format("stopped after {} ticks, {} of them lost to stalls", stats.tick,
                    stats.dropped_ticks));
}

void GameLog::joined(std::string_view name, const tickwire::ConnectionStats& from) {
  if (!join_leave_limiter_.try_acquire()) return;
  if (from.bot) return write(fmt::format("{} joined as a bot", name));
  write(fmt::format("{} joined from {}{}", name, to_string(from.address),
                    from.encrypted ? "" : " (protocol 1, not encrypted)"));
}

void GameLog::left(std::string_view name, Departure why) {
  if (!join_leave_limiter_.try_acquire()) return;
  write(fmt::format("{} left{}", name, departure_suffix(why)));
}

void GameLog::spectator_joined(std::string_view name, const tickwire::ConnectionStats& from) {
  if (!join_leave_limiter_.try_acquire()) return;
  write(fmt::format("[spectator] {} joined from {}", name, to_string(from.address)));
}

void GameLog::spectator_left(std::string_view name) {
  if (join_leave_limiter_.try_acquire()) write(fmt::format("[spectator] {} left", name));
}

void GameLog::said(std::string_view name, std::string_view text) {
  if (!chat_limiter_.try_acquire()) return;
  // Without the prefix, a player named "cannot save to world.db" could forge server messages.
  write(fmt::format("[chat] {}: {}", name, text));
}

void GameLog::refused_admin(std::string_view name) {
  if (chat_limiter_.try_acquire()) write(fmt::format("[admin] refused a command from {}", name));
}

void GameLog::announced(std::string_view text) {
  write(text);
}

}  // namespace hosting
