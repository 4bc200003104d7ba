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

bool is_connected(DWORD stream) {
  return GetFileType(GetStdHandle(stream)) != FILE_TYPE_UNKNOWN;
}

// The window's program gets no console of its own. Started from one, it prints there, as for
// --help.
void attach_to_parent_console() {
  const bool has_output = is_connected(STD_OUTPUT_HANDLE);
  const bool has_error = is_connected(STD_ERROR_HANDLE);
  if ((has_output && has_error) || AttachConsole(ATTACH_PARENT_PROCESS) == 0) return;

  if (!has_output) std::freopen("CONOUT$", "w", stdout);
  if (!has_error) std::freopen("CONOUT$", "w", stderr);
}

// The code page belongs to the console, which the shell goes on using.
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
  // Loaded only now, since a program that has user32 is not told when the user logs off.
  HMODULE user32 = LoadLibraryExW(L"user32.dll", nullptr, LOAD_LIBRARY_SEARCH_SYSTEM32);
  if (user32 == nullptr) return;

  // A service's desktop is not shown, so nobody would ever close the box.
  HWINSTA station =
      find_function<decltype(GetProcessWindowStation)>(user32, "GetProcessWindowStation")();
  USEROBJECTFLAGS flags{};
  find_function<decltype(GetUserObjectInformationW)>(user32, "GetUserObjectInformationW")(
      station, UOI_FLAGS, &flags, sizeof flags, nullptr);
  if ((flags.dwFlags & WSF_VISIBLE) == 0) return;

  find_function<decltype(MessageBoxA)>(user32, "MessageBoxA")(nullptr, message.c_str(), "tickwire",
                                                              MB_ICONERROR | MB_SETFOREGROUND);
}

// A console that was made for this program alone closes with it.
bool stderr_is_visible() {
  HANDLE errors = GetStdHandle(STD_ERROR_HANDLE);
  std::array<DWORD, 2> programs{};
  if (DWORD mode = 0; GetConsoleMode(errors, &mode) == 0) return is_connected(STD_ERROR_HANDLE);
  return GetConsoleProcessList(programs.data(), programs.size()) > 1;
}

// On a thread of its own. Except after Ctrl-C and Ctrl-Break, Windows ends the process as soon as
// this returns, and otherwise allows it 5 s.
BOOL WINAPI on_console_event(DWORD event) {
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

// Arguments and file names are UTF-8 through packaging/windows/tickwire.manifest.
void prepare_process() {
  attach_to_parent_console();
  use_utf8_in_console();
  // A report must not get other line ends than on Linux.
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

// Windows has no such limit, and gives large pages only with a privilege.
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

std::string_view firewall_hint() {
  return "If Windows Firewall asks, allow tickwire on private and public networks, or nobody can "
         "join.";
}

}  // namespace cli
