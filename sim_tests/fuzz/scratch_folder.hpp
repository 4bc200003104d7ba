// A folder for the readers that take a file's name.
#pragma once

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>

#include "tickwire/types.hpp"

namespace fuzz {

class ScratchFolder {
 public:
  ScratchFolder() {
    std::string name = std::filesystem::temp_directory_path() / "tickwire-fuzz-XXXXXX";
    if (mkdtemp(name.data()) == nullptr) throw tickwire::Error{"cannot make the folder " + name};
    path_ = name;
  }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

  std::filesystem::path write(const std::string& name, std::string_view bytes) {
    // A file that is cut and written again goes to the disk at once, and a new one does not.
    std::filesystem::remove(path_ / name);
    std::ofstream{path_ / name, std::ios::binary} << bytes;
    return path_ / name;
  }

 private:
  std::filesystem::path path_;
};

}  // namespace fuzz
