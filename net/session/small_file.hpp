// Reads a whole file that a user wrote, up to a limit.
#pragma once

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>
#include <system_error>

#include "tickwire/types.hpp"

namespace tickwire {

using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

[[noreturn]] inline void throw_errno() {
  throw Error{std::generic_category().message(errno)};
}

/// A pipe will do. The limit is whole KiB or MiB. Throws Error with the bare cause.
inline std::string read_small_file(const std::filesystem::path& path,
                                   std::size_t max_bytes = 4 << 10) {
  const File file{std::fopen(path.c_str(), "rb"), std::fclose};
  if (!file) throw_errno();

  std::string text(max_bytes + 1, '\0');
  text.resize(std::fread(text.data(), 1, text.size(), file.get()));
  if (std::ferror(file.get()) != 0) throw_errno();
  if (text.size() <= max_bytes) return text;

  const bool mebibytes = max_bytes >= 1 << 20;
  throw Error{"it is larger than " + std::to_string(max_bytes >> (mebibytes ? 20 : 10)) +
              (mebibytes ? " MiB" : " KiB")};
}

}  // namespace tickwire
