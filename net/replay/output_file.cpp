#include "net/replay/output_file.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <system_error>

namespace tickwire {
namespace {

namespace fs = std::filesystem;

bool starts_like_replay(const fs::path& path) {
  std::string start(replay_signature.size(), '\0');
  start.resize(std::fread(start.data(), 1, start.size(), open_for_reading(path).get()));
  return replay_signature.starts_with(start);
}

void keep_earlier_replay(const fs::path& path) {
  if (!is_regular_file(path) || file_size(path) == 0) return;
  if (!starts_like_replay(path)) throw Error{"that file exists, and is not a replay"};

  // If the name is a symbolic link, the link stays, and the new replay goes where it points.
  const fs::path file = canonical(path);
  for (int number = 1;; ++number) {
    fs::path numbered = file.parent_path() / file.stem();
    numbered += fmt::format(".{}", number);
    numbered += file.extension();
    if (!exists(symlink_status(numbered))) return fs::rename(file, numbered);
  }
}

}  // namespace

ReplayRecorder::Output create_replay_file(const fs::path& path) {
  const auto problem = [path](std::string_view cause) {
    return fmt::format("cannot record to {}: {}", path.string(), cause);
  };

  try {
    keep_earlier_replay(path);
    const std::shared_ptr<std::FILE> file = open_for_appending(path);
    std::setvbuf(file.get(), nullptr, _IONBF, 0);
    return [file, problem](Bytes bytes) {
      if (!bytes.empty() && std::fwrite(bytes.data(), bytes.size(), 1, file.get()) != 1) {
        throw Error{problem(std::generic_category().message(errno))};
      }
    };
  } catch (const std::system_error& error) {
    const std::string text = problem(error.code().message());
    if (!means_disk_full(error.code())) throw UsageError{text};
    return [text](Bytes /*bytes*/) { throw Error{text}; };
  } catch (const Error& error) {
    throw UsageError{problem(error.what())};
  }
}

}  // namespace tickwire
