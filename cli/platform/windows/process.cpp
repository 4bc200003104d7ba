#include "cli/platform/process.hpp"

#include <fcntl.h>
#include <io.h>

#include <array>
#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <future>
#include <iostream>
#include <thread>

#include "cli/platform/streams.hpp"
#include "net/platform/windows/handle.hpp"

namespace cli {
namespace {

std::atomic<bool> stop_signalled{false};
std::atomic<DWORD> stop_event{0};

bool is_connected(DWORD stream) {
  return GetFileType(GetStdHandle(stream)) != FILE_TYPE_UNKNOWN;
}

// tickwire-client has no console of its own. When started from a console, it prints there, for
// example for --help.
void attach_to_parent_console() {
  const bool has_output = is_connected(STD_OUTPUT_HANDLE);
  const bool has_error = is_connected(STD_ERROR_HANDLE);
  if ((has_output && has_error) || AttachConsole(ATTACH_PARENT_PROCESS) == 0) return;

  if (!has_output) std::freopen("CONOUT$", "w", stdout);
  if (!has_error) std::freopen("CONOUT$", "w", stderr);
}

// The code page belongs to the console, which the shell keeps using, so it is restored at exit.
UINT original_code_page = 0;

void restore_code_page() {
  SetConsoleOutputCP(original_code_page);
}

void use_utf8_in_console() {
  original_code_page = GetConsoleOutputCP();
  if (SetConsoleOutputCP(CP_UTF8) != 0) std::atexit(restore_code_page);
}

template <typename Function>
Function* find_function(HMODULE library, const char* name) {
  return reinterpret_cast<Function*>(reinterpret_cast<void (*)()>(GetProcAddress(library, name)));
}

void show_message_box(const std::string& message) {
  // Load user32 on demand, because a process that has loaded it gets no console event at logoff.
  HMODULE user32 = LoadLibraryExW(L"user32.dll", nullptr, LOAD_LIBRARY_SEARCH_SYSTEM32);
  if (user32 == nullptr) return;

  // A service's desktop is invisible, so nobody could close the message box.
  HWINSTA station =
      find_function<decltype(GetProcessWindowStation)>(user32, "GetProcessWindowStation")();
  USEROBJECTFLAGS flags{};
  find_function<decltype(GetUserObjectInformationW)>(user32, "GetUserObjectInformationW")(
      station, UOI_FLAGS, &flags, sizeof flags, nullptr);
  if ((flags.dwFlags & WSF_VISIBLE) == 0) return;

  find_function<decltype(MessageBoxA)>(user32, "MessageBoxA")(nullptr, message.c_str(), "tickwire",
                                                              MB_ICONERROR | MB_SETFOREGROUND);
}

// A console that was created for this program alone disappears when the program exits.
bool stderr_is_visible() {
  HANDLE errors = GetStdHandle(STD_ERROR_HANDLE);
  std::array<DWORD, 2> programs{};
  if (DWORD mode = 0; GetConsoleMode(errors, &mode) == 0) return is_connected(STD_ERROR_HANDLE);
  return GetConsoleProcessList(programs.data(), programs.size()) > 1;
}

// Runs on its own thread. For events other than Ctrl-C and Ctrl-Break, Windows ends the process
// when this returns, or after 5 s. Sleeping gives the main thread that time to stop cleanly.
BOOL WINAPI on_console_event(DWORD event) {
  stop_event = event;
  stop_signalled = true;
  if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) Sleep(INFINITE);
  return TRUE;
}

std::filesystem::path folder_from_env(const wchar_t* variable) {
  const wchar_t* value = _wgetenv(variable);
  std::error_code ignored;
  return value != nullptr && std::filesystem::is_directory(value, ignored) ? value : L"";
}

}  // namespace

// packaging/windows/tickwire.manifest makes arguments and file names UTF-8.
void prepare_process() {
  attach_to_parent_console();
  use_utf8_in_console();
  // Binary mode gives reports the same line endings as on Linux.
  for (std::FILE* stream : {stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
}

void report_failure(const std::string& message) {
  std::cout.flush();
  std::packaged_task<void()> print{[line = message + '\n'] { write_all(standard_error, line); }};
  const std::future<void> printed = print.get_future();
  std::thread{std::move(print)}.detach();
  printed.wait_for(std::chrono::seconds{1});
  if (!stderr_is_visible()) show_message_box(message);
}

void leave_console() {
  restore_code_page();
  FreeConsole();
}

void catch_stop_signals() {
  SetConsoleCtrlHandler(on_console_event, TRUE);
}

bool stop_requested() {
  return stop_signalled;
}

std::string_view stop_signal_name() {
  const DWORD event = stop_event;
  if (event == CTRL_C_EVENT) return "Ctrl-C";
  if (event == CTRL_BREAK_EVENT) return "Ctrl-Break";
  return event == CTRL_CLOSE_EVENT ? "a request to close the console" : "a logoff or a shutdown";
}

void catch_reopen_signal() {}

bool take_reopen_request() {
  return false;
}

// Windows has no limit on open sockets to raise, and large pages need a special privilege.
void raise_file_limit() {}
void prefer_huge_pages(int /*clients*/) {}

int process_id() {
  return static_cast<int>(GetCurrentProcessId());
}

std::tm local_time() {
  const std::time_t now = std::time(nullptr);
  std::tm local{};
  localtime_s(&local, &now);
  return local;
}

std::filesystem::path home_folder() {
  return folder_from_env(L"USERPROFILE");
}

std::filesystem::path settings_folder() {
  return folder_from_env(L"APPDATA");
}

std::vector<std::filesystem::path> font_folders() {
  std::vector<std::filesystem::path> folders;
  const auto add = [&](const std::filesystem::path& parent, const char* folder) {
    if (!parent.empty()) folders.push_back(parent / folder);
  };
  add(folder_from_env(L"WINDIR"), "Fonts");
  add(folder_from_env(L"LOCALAPPDATA"), "Microsoft\\Windows\\Fonts");
  return folders;
}

std::string_view firewall_hint() {
  return "If Windows Firewall asks, allow tickwire on private and public networks, or nobody can "
         "join.";
}

}  // namespace cli
