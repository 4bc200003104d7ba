// The few files that the library reads and writes.
#pragma once

#include <cstddef>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

namespace tickwire {

/// Reads a whole file or pipe. `max_bytes` must be a whole number of KiB or MiB. Throws Error with
/// only the cause, so the caller must add the path.
std::string read_small_file(const std::filesystem::path& path, std::size_t max_bytes = 4 << 10);

// posix/ and windows/ implement the functions below, which also throw Error with only the cause.

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

/// Other programs can still rename, replace or delete the open file.
File open_for_reading(const std::filesystem::path& path);

/// Creates a file that only this user can read, or does nothing if the file exists. The file
/// appears atomically, once its contents are on the disk.
void create_private_file(const std::filesystem::path& path, std::string_view text);

}  // namespace tickwire
