#include "net/platform/files.hpp"

#include <cerrno>
#include <system_error>

#include "tickwire/types.hpp"

namespace tickwire {

std::string read_small_file(const std::filesystem::path& path, std::size_t max_bytes) {
  // For a directory, Windows would only say that access is denied.
  if (std::error_code ignored; is_directory(path, ignored)) {
    throw Error{std::generic_category().message(EISDIR)};
  }
  const File file = open_for_reading(path);

  std::string text(max_bytes + 1, '\0');
  text.resize(std::fread(text.data(), 1, text.size(), file.get()));
  if (std::ferror(file.get()) != 0) throw Error{std::generic_category().message(errno)};
  if (text.size() <= max_bytes) return text;

  const bool mebibytes = max_bytes >= 1 << 20;
  throw Error{"it is larger than " + std::to_string(max_bytes >> (mebibytes ? 20 : 10)) +
              (mebibytes ? " MiB" : " KiB")};
}

}  // namespace tickwire
