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

/// The system's words for a missing file. Its number is 2 on Windows too.
inline const std::string no_such_file = std::system_category().message(2);

/// Goes, with all that it holds, when this does.
struct ScratchFolder {
  ScratchFolder() {
    // Not ASCII, so that every test of a file is also one of its name.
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
    // A file that is cut and written again goes to the disk at once, and a new one does not.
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
