#include "cli/platform/streams.hpp"

#include <io.h>

#include <array>

#include "net/platform/windows/handle.hpp"

namespace cli {
namespace {

// A program that has attached to a console has no descriptors for it.
HANDLE handle_of(int descriptor) {
  constexpr std::array standard{STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE};
  if (descriptor >= 0 && descriptor < std::ssize(standard))
    return GetStdHandle(standard[descriptor]);
  return reinterpret_cast<HANDLE>(_get_osfhandle(descriptor));  // NOLINT(*-no-int-to-ptr)
}

// Before Windows 11, a console in the UTF-8 code page gives zeros for all that is not ASCII.
std::string read_console(HANDLE console) {
  std::array<wchar_t, 4096> typed{};
  DWORD count = 0;
  // Ctrl-C ends a read with nothing.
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
  // A pipe also passes on a write of no bytes, which is not its end.
  do {
    if (ReadFile(input, buffer.data(), buffer.size(), &size, nullptr) == 0) return {};
  } while (size == 0 && GetFileType(input) == FILE_TYPE_PIPE);
  return {buffer.data(), size};
}

bool can_resume_after_eof(int /*descriptor*/) {
  return false;
}

// A console understands them only once it is asked to.
bool is_terminal(int descriptor) {
  DWORD mode = 0;
  return GetConsoleMode(handle_of(descriptor), &mode) != 0 &&
         SetConsoleMode(handle_of(descriptor), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

}  // namespace cli
