// The few files that the library reads and writes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <system_error>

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

/// Creates the file if it is missing. Other programs can read, rename or delete it while it is
/// open. Unlike the others, this throws std::system_error, whose code is for `means_disk_full`.
File open_for_appending(const std::filesystem::path& path);
/// Also true if the user's quota is used up.
bool means_disk_full(std::error_code error);

/// Unlike std::fseek, it reaches beyond 2 GiB on every system.
void seek_file(std::FILE* file, std::uint64_t offset);

/// Creates a file that only this user can read, or does nothing if the file exists. The file
/// appears atomically, once its contents are on the disk.
void create_private_file(const std::filesystem::path& path, std::string_view text);

}  // namespace tickwire
