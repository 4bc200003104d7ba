// Process-wide services that differ between systems: signals, limits, time and the user's folders.
#pragma once

#include <ctime>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace cli {

/// Call this first in every program. Afterwards the standard streams pass UTF-8 through unchanged,
/// and a write past the file size limit returns an error instead of raising a signal.
void prepare_process();

/// Prints a fatal error on standard error, and gives up if the stream blocks for a second. If
/// nobody can see standard error, as after a double-click on Windows, it also shows a message box.
void report_failure(const std::string& message);

/// Detaches from the Windows console; does nothing elsewhere. The client calls this after parsing
/// its options: the shell does not wait for it, so Ctrl-C at the next prompt would end the game.
void leave_console();

/// After this call, Ctrl-C, SIGTERM, SIGHUP and closing a Windows console only set
/// `stop_requested`, and writing to a closed pipe returns an error instead of raising a signal.
void catch_stop_signals();
bool stop_requested();
/// What set `stop_requested`, such as "SIGTERM".
std::string_view stop_signal_name();

/// After this call, SIGUSR1 only makes the next `take_reopen_request` return true. Windows has no
/// such signal.
void catch_reopen_signal();
bool take_reopen_request();

/// Raises the limit on open files and sockets as far as the system allows.
void raise_file_limit();

/// Asks for huge pages for the heap. Call it on the thread that will serve or run the clients. That
/// thread visits every client's state in turn, and with small pages most visits miss the TLB. Does
/// nothing for a small number of clients, or on a system without transparent huge pages.
void prefer_huge_pages(int clients);

int process_id();

/// The current local time, for log lines and file names. Thread-safe.
std::tm local_time();

/// Empty if the user has none.
std::filesystem::path home_folder();
/// The system's usual folder for a user's settings. Empty if the user has none.
std::filesystem::path settings_folder();
/// Where the system's and the user's fonts are installed. Some of the folders may not exist.
std::vector<std::filesystem::path> font_folders();

/// Advice for the host on a system whose firewall is on by default. Empty on other systems.
std::string_view firewall_hint();

}  // namespace cli
