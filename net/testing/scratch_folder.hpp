// A folder for a test's files.
#pragma once

#include <filesystem>
#include <fstream>
#include <iterator>
#include <random>
#include <string>
#include <string_view>
#include <system_error>

namespace tickwire::testing {

/// The system's error message for a missing file. The code is 2 on Windows too.
inline const std::string no_such_file = std::system_category().message(2);

/// A temporary folder, which the destructor deletes with its contents.
struct ScratchFolder {
  ScratchFolder() {
    // The name is not ASCII, so that every file test also covers such paths.
    do {
      path = std::filesystem::temp_directory_path() /
             ("tickwire-Ωë-" + std::to_string(std::random_device{}()));
    } while (!create_directory(path));
  }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path, ignored);
  }

  std::filesystem::path write(const std::string& name, std::string_view bytes) {
    // Truncating and rewriting a file forces a slow flush to the disk, and creating one does not.
    std::filesystem::remove(path / name);
    std::ofstream{path / name, std::ios::binary} << bytes;
    return path / name;
  }

  std::filesystem::path path;
};

inline std::string bytes_of(const std::filesystem::path& file) {
  std::ifstream in{file, std::ios::binary};
  return {std::istreambuf_iterator<char>{in}, {}};
}

}  // namespace tickwire::testing
