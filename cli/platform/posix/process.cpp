#include "cli/platform/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <climits>
#include <csignal>
#include <cstdlib>
#include <iostream>
#include <sstream>

#include "cli/platform/streams.hpp"

namespace cli {
namespace {

namespace fs = std::filesystem;

std::atomic<int> stop_signal{0};
std::atomic<bool> reopen_signalled{false};

#ifdef __APPLE__
constexpr const char* settings_in_home = "Library/Application Support";
// setrlimit rejects a higher value, whatever the hard limit says.
constexpr rlim_t max_open_files = OPEN_MAX;
#else
constexpr const char* settings_in_home = ".config";
constexpr rlim_t max_open_files = RLIM_INFINITY;
#endif

}  // namespace

void prepare_process() {
  // Point closed standard streams at /dev/null, so that no socket or file takes their descriptors.
  int descriptor = open("/dev/null", O_RDWR);
  while (descriptor >= 0 && descriptor <= STDERR_FILENO) descriptor = dup(descriptor);
  if (descriptor >= 0) close(descriptor);

  std::signal(SIGXFSZ, SIG_IGN);
}

void report_failure(const std::string& message) {
  std::cout.flush();
  const std::string line = message + '\n';
  pollfd writable{.fd = STDERR_FILENO, .events = POLLOUT};
  // A writable pipe accepts _POSIX_PIPE_BUF bytes without blocking.
  for (std::size_t done = 0; done < line.size() && poll(&writable, 1, 1000) > 0;
       done += _POSIX_PIPE_BUF) {
    write_all(STDERR_FILENO, std::string_view{line}.substr(done, _POSIX_PIPE_BUF));
  }
}

void leave_console() {}

void catch_stop_signals() {
  const auto on_signal = [](int signal) { stop_signal = signal; };
  std::signal(SIGINT, on_signal);
  std::signal(SIGTERM, on_signal);
  // Under nohup, SIGHUP stays ignored.
  if (std::signal(SIGHUP, on_signal) == SIG_IGN) std::signal(SIGHUP, SIG_IGN);
  std::signal(SIGPIPE, SIG_IGN);
}

bool stop_requested() {
  return stop_signal != 0;
}

std::string_view stop_signal_name() {
  const int signal = stop_signal;
  if (signal == SIGINT) return "SIGINT";
  return signal == SIGHUP ? "SIGHUP" : "SIGTERM";
}

void catch_reopen_signal() {
  std::signal(SIGUSR1, [](int /*signal*/) { reopen_signalled = true; });
}

bool take_reopen_request() {
  return reopen_signalled.exchange(false);
}

void raise_file_limit() {
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  limit.rlim_cur = std::max(limit.rlim_cur, std::min(limit.rlim_max, max_open_files));
  setrlimit(RLIMIT_NOFILE, &limit);
}

int process_id() {
  return getpid();
}

std::tm local_time() {
  const std::time_t now = std::time(nullptr);
  std::tm local{};
  localtime_r(&now, &local);
  return local;
}

fs::path home_folder() {
  const char* home = std::getenv("HOME");
  std::error_code ignored;
  return home != nullptr && fs::is_directory(home, ignored) ? home : "";
}

fs::path settings_folder() {
  const char* configured = std::getenv("XDG_CONFIG_HOME");
  if (configured != nullptr && fs::path{configured}.is_absolute()) return configured;

  const fs::path home = home_folder();
  return home.empty() ? home : home / settings_in_home;
}

std::vector<fs::path> font_folders() {
  const fs::path home = home_folder();
#ifdef __APPLE__
  std::vector<fs::path> folders{"/System/Library/Fonts", "/Library/Fonts"};
  if (!home.empty()) folders.push_back(home / "Library/Fonts");
#else
  const auto variable = [](const char* name, const std::string& otherwise) {
    const char* value = std::getenv(name);
    return value != nullptr && *value != '\0' ? value : otherwise;
  };
  std::istringstream data_folders{variable("XDG_DATA_DIRS", "/usr/local/share:/usr/share") + ':' +
                                  variable("XDG_DATA_HOME", (home / ".local/share").string())};
  std::vector<fs::path> folders;
  for (std::string folder; std::getline(data_folders, folder, ':');) {
    if (fs::path{folder}.is_absolute()) folders.push_back(fs::path{folder} / "fonts");
  }
  if (!home.empty()) folders.push_back(home / ".fonts");
#endif
  return folders;
}

std::string_view firewall_hint() {
  return {};
}

}  // namespace cli
