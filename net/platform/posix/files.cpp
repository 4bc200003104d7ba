// The POSIX part of ../files.hpp.
#include "net/platform/files.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <system_error>

#include "tickwire/types.hpp"

namespace tickwire {

File open_for_reading(const std::filesystem::path& path) {
  File file{std::fopen(path.c_str(), "rb")};
  if (!file) throw Error{std::generic_category().message(errno)};
  return file;
}

File open_for_appending(const std::filesystem::path& path) {
  File file{std::fopen(path.c_str(), "abe")};
  if (!file) throw std::system_error{errno, std::generic_category()};
  return file;
}

bool means_disk_full(std::error_code error) {
  return error.value() == ENOSPC || error.value() == EDQUOT;
}

void seek_file(std::FILE* file, std::uint64_t offset) {
  if (fseeko(file, static_cast<off_t>(offset), SEEK_SET) != 0) {
    throw Error{std::generic_category().message(errno)};
  }
}

void create_private_file(const std::filesystem::path& path, std::string_view text) {
  std::string temp_path = path.string() + ".XXXXXX";
  const int descriptor = mkostemp(temp_path.data(), O_CLOEXEC);  // With mode 0600.
  if (descriptor < 0) throw Error{std::generic_category().message(errno)};
  const File out{fdopen(descriptor, "w")};

  // Unlike rename, link never replaces a file.
  const bool linked = out && std::fwrite(text.data(), 1, text.size(), out.get()) == text.size() &&
                      std::fflush(out.get()) == 0 && fsync(descriptor) == 0 &&
                      link(temp_path.c_str(), path.c_str()) == 0;
  const int cause = errno;
  unlink(temp_path.c_str());
  if (!linked && cause != EEXIST) throw Error{std::generic_category().message(cause)};
}

}  // namespace tickwire
