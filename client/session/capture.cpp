#include "client/session/capture.hpp"

#include <fmt/chrono.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>

#include "cli/local_time.hpp"
#include "tickwire/scenario.hpp"

namespace client {
namespace {

namespace fs = std::filesystem;

fs::path capture_folder() {
  const char* home = std::getenv("HOME");
  std::error_code ignored;
  return access(".", W_OK) == 0 || home == nullptr ? fs::current_path(ignored) : fs::path{home};
}

[[noreturn]] void refuse(const fs::path& file, int cause) {
  throw tickwire::Error{fmt::format("cannot write {}: {}", file.string(), std::strerror(cause))};
}

}  // namespace

fs::path save_capture(const tickwire::LinkHistory& history) {
  const std::string text = tickwire::capture_scenario(history, "crowd");
  const auto stem = fmt::format("tickwire-link-{:%Y%m%d-%H%M%S}", cli::local_time());

  for (int copy = 1;; ++copy) {
    const std::string name = copy == 1 ? stem : fmt::format("{}-{}", stem, copy);
    fs::path file = capture_folder() / (name + ".toml");
    std::FILE* out = std::fopen(file.c_str(), "wx");
    if (out == nullptr && errno == EEXIST) continue;
    if (out == nullptr) refuse(file, errno);

    const bool written = std::fputs(text.c_str(), out) >= 0;
    if (std::fclose(out) == 0 && written) return file;

    const int cause = errno;
    std::remove(file.c_str());
    refuse(file, cause);
  }
}

}  // namespace client
