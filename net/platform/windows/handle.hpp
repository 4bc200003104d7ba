// Windows' handles and error codes.
#pragma once

// clang-format off
#include <winsock2.h>
#include <windows.h>
// clang-format on

#include <memory>
#include <system_error>

namespace tickwire {

struct HandleCloser {
  void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using Handle = std::unique_ptr<void, HandleCloser>;

/// Returns null on failure, rather than INVALID_HANDLE_VALUE.
inline Handle open_file(const wchar_t* path, DWORD access, DWORD sharing, DWORD disposition,
                        DWORD flags = FILE_ATTRIBUTE_NORMAL,
                        SECURITY_ATTRIBUTES* security = nullptr) {
  HANDLE file = CreateFileW(path, access, sharing, security, disposition, flags, nullptr);
  return Handle{file == INVALID_HANDLE_VALUE ? nullptr : file};
}

inline constexpr DWORD share_all = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

inline std::error_code last_error() {
  return {static_cast<int>(GetLastError()), std::system_category()};
}

/// Renames a file, retrying for up to a second. A virus scanner or an indexer briefly opens each
/// new file, which cannot be renamed or replaced meanwhile.
inline std::error_code move_file(const wchar_t* from, const wchar_t* to, DWORD flags) {
  for (int tries = 1; MoveFileExW(from, to, flags | MOVEFILE_WRITE_THROUGH) == 0; ++tries) {
    const std::error_code error = last_error();
    const bool busy =
        error.value() == ERROR_SHARING_VIOLATION || error.value() == ERROR_ACCESS_DENIED;
    if (!busy || tries == 20) return error;
    Sleep(50);
  }
  return {};
}

}  // namespace tickwire
