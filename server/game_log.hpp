// Turns game events and server statistics into tickwire-server's log lines.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>

#include "cli/async_log.hpp"
#include "server/log_rate_limiter.hpp"
#include "server/settings.hpp"

namespace hosting {

class GameLog final : public cubes::GameListener {
 public:
  /// Writes nothing until `open_file` is called.
  GameLog() = default;
  explicit GameLog(int file_descriptor) : stream_{std::in_place, file_descriptor} {}

  /// Appends every later line to this file as well. Throws tickwire::UsageError.
  void open_file(const std::filesystem::path& path);
  /// For log rotation. If the file cannot be opened again, logs why and keeps using the old one.
  void reopen_file();

  void set_client_limit(int max_clients);
  void started(const cubes::GameSettings& game, const tickwire::ServerOptions& network);
  void has_key(std::string_view fingerprint, const ServerKey& key);
  void listening(const tickwire::Address& bound);
  /// Call after every tick. Logs stalls at most once a second, and overload and suppressed lines at
  /// most once in ten seconds.
  void check_stats(const tickwire::ServerStats& stats);
  void stopped(const tickwire::ServerStats& stats);
  /// Writes only to the file, since the program prints its fatal error on standard error.
  void failed(std::string_view error);
  void write(std::string_view line);

  void joined(std::string_view name, const tickwire::ConnectionStats& from) override;
  void left(std::string_view name, tickwire::Departure why) override;
  void spectator_joined(std::string_view name, const tickwire::ConnectionStats& from) override;
  void spectator_left(std::string_view name) override;
  void said(std::string_view name, std::string_view text) override;
  void refused_admin(std::string_view name) override;
  void announced(std::string_view text) override;

 private:
  void check_overload(const tickwire::ServerStats& stats);
  void report_suppressed_lines();

  std::optional<cli::AsyncLog> stream_;
  std::unique_ptr<cli::AsyncLog> file_;
  std::filesystem::path file_path_;
  LogRateLimiter join_leave_limiter_{0};
  LogRateLimiter chat_limiter_{0};
  tickwire::Tick next_suppressed_notice_ = 0;
  tickwire::Tick last_check_tick_ = 0;
  std::uint64_t last_dropped_ticks_ = 0;
  int logged_snapshot_rate_ = cubes::Cubes::snapshot_rate;
  tickwire::Tick next_overload_notice_ = 0;
};

}  // namespace hosting
