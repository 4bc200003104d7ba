// The Windows part of ../files.hpp.
#include "net/platform/files.hpp"

// clang-format off
#include "net/platform/windows/handle.hpp"
#include <sddl.h>
// clang-format on

#include <fcntl.h>
#include <fmt/format.h>
#include <io.h>

#include <cerrno>

#include "tickwire/types.hpp"

namespace tickwire {
namespace {

void check(bool succeeded) {
  if (!succeeded) throw Error{last_error().message()};
}

struct FreeLocal {
  void operator()(void* memory) const { LocalFree(memory); }
};
using LocalMemory = std::unique_ptr<void, FreeLocal>;

// Names the user's SID rather than the file's owner, since an administrator's files are owned by
// the whole Administrators group.
LocalMemory owner_only_security_descriptor() {
  HANDLE token = nullptr;
  check(OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &token));
  const Handle token_owner{token};

  struct {
    TOKEN_USER user;
    BYTE id[SECURITY_MAX_SID_SIZE];
  } answer{};
  DWORD size = 0;
  check(GetTokenInformation(token, TokenUser, &answer, sizeof answer, &size));
  char* id = nullptr;
  check(ConvertSidToStringSidA(answer.user.User.Sid, &id));
  const LocalMemory id_owner{id};

  // Inherit nothing from the folder, and allow that user full access.
  const std::string rule = fmt::format("D:P(A;;FA;;;{})", id);
  PSECURITY_DESCRIPTOR descriptor = nullptr;
  check(ConvertStringSecurityDescriptorToSecurityDescriptorA(rule.c_str(), SDDL_REVISION_1,
                                                             &descriptor, nullptr));
  return LocalMemory{descriptor};
}

std::error_code write_private_file(const std::filesystem::path& path, std::string_view text) {
  const LocalMemory access = owner_only_security_descriptor();
  SECURITY_ATTRIBUTES security{sizeof security, access.get(), FALSE};
  const Handle file =
      open_file(path.c_str(), GENERIC_WRITE, 0, CREATE_NEW, FILE_ATTRIBUTE_NORMAL, &security);

  DWORD written = 0;
  const bool done = file && WriteFile(file.get(), text.data(), text.size(), &written, nullptr) &&
                    FlushFileBuffers(file.get());
  return done ? std::error_code{} : last_error();
}

File to_stream(Handle handle, int flags, const char* mode) {
  const int descriptor = _open_osfhandle(reinterpret_cast<intptr_t>(handle.release()), flags);
  File file{descriptor < 0 ? nullptr : _fdopen(descriptor, mode)};
  if (!file) throw Error{std::generic_category().message(errno)};
  return file;
}

}  // namespace

// fopen would fail while another program is renaming the file, and would block later renames.
File open_for_reading(const std::filesystem::path& path) {
  Handle handle = open_file(path.c_str(), GENERIC_READ, share_all, OPEN_EXISTING);
  check(handle != nullptr);
  return to_stream(std::move(handle), _O_RDONLY, "rb");
}

File open_for_appending(const std::filesystem::path& path) {
  Handle handle = open_file(path.c_str(), GENERIC_WRITE, share_all, OPEN_ALWAYS);
  if (!handle) throw std::system_error{last_error()};
  return to_stream(std::move(handle), _O_WRONLY | _O_APPEND, "ab");
}

bool means_disk_full(std::error_code error) {
  if (error.category() != std::system_category()) return error == std::errc::no_space_on_device;
  return error.value() == ERROR_DISK_FULL || error.value() == ERROR_HANDLE_DISK_FULL;
}

void seek_file(std::FILE* file, std::uint64_t offset) {
  if (_fseeki64(file, static_cast<std::int64_t>(offset), SEEK_SET) != 0) {
    throw Error{std::generic_category().message(errno)};
  }
}

void create_private_file(const std::filesystem::path& path, std::string_view text) {
  std::filesystem::path temp_path = path;
  temp_path += fmt::format(".{}-{}", GetCurrentThreadId(), GetTickCount64());

  std::error_code error = write_private_file(temp_path, text);
  // Without MOVEFILE_REPLACE_EXISTING, this never replaces a file.
  if (!error) error = move_file(temp_path.c_str(), path.c_str(), 0);
  if (!error) return;

  DeleteFileW(temp_path.c_str());
  if (error != std::errc::file_exists) throw Error{error.message()};
}

}  // namespace tickwire
