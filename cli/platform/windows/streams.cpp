#include "cli/platform/streams.hpp"

#include <io.h>

#include <array>

#include "net/platform/windows/handle.hpp"

namespace cli {
namespace {

// Uses the standard handles, because a program that attached to a console has no C runtime
// descriptors for it.
HANDLE handle_of(int descriptor) {
  constexpr std::array standard{STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE};
  if (descriptor >= 0 && descriptor < std::ssize(standard))
    return GetStdHandle(standard[descriptor]);
  return reinterpret_cast<HANDLE>(_get_osfhandle(descriptor));  // NOLINT(*-no-int-to-ptr)
}

// Reads UTF-16, because before Windows 11 a UTF-8 console returns zeros for non-ASCII characters.
std::string read_console(HANDLE console) {
  std::array<wchar_t, 4096> typed{};
  DWORD count = 0;
  // Ctrl-C makes the read return no characters, which is not the end of input.
  while (count == 0) {
    if (ReadConsoleW(console, typed.data(), typed.size(), &count, nullptr) == 0) return {};
  }

  std::string text(3 * count, '\0');
  text.resize(WideCharToMultiByte(CP_UTF8, 0, typed.data(), count, text.data(), text.size(),
                                  nullptr, nullptr));
  return text;
}

}  // namespace

void write_all(int descriptor, std::string_view text) {
  for (DWORD written = 0; !text.empty(); text.remove_prefix(written)) {
    if (WriteFile(handle_of(descriptor), text.data(), text.size(), &written, nullptr) == 0) return;
  }
}

std::string read_some(int descriptor) {
  HANDLE input = handle_of(descriptor);
  if (DWORD mode = 0; GetConsoleMode(input, &mode) != 0) return read_console(input);

  std::array<char, 4096> buffer{};
  DWORD size = 0;
  // On a pipe, a zero-byte read comes from a zero-byte write, and is not the end of input.
  do {
    if (ReadFile(input, buffer.data(), buffer.size(), &size, nullptr) == 0) return {};
  } while (size == 0 && GetFileType(input) == FILE_TYPE_PIPE);
  return {buffer.data(), size};
}

bool can_resume_after_eof(int /*descriptor*/) {
  return false;
}

// A console understands escape sequences only after they are enabled.
bool is_terminal(int descriptor) {
  DWORD mode = 0;
  return GetConsoleMode(handle_of(descriptor), &mode) != 0 &&
         SetConsoleMode(handle_of(descriptor), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

}  // namespace cli
