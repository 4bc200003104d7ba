#pragma once

#include <ctime>

namespace cli {

/// Now, for a log's line or a file's name. Any thread may ask.
inline std::tm local_time() {
  const std::time_t now = std::time(nullptr);
  std::tm local{};
  localtime_r(&now, &local);
  return local;
}

}  // namespace cli
