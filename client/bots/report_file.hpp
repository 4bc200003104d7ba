// Writes reports to the files that --json and --html name.
#pragma once

#include <fstream>
#include <string>
#include <string_view>

namespace bots {

class ReportFile {
 public:
  /// "-" means standard output, and an empty path discards the reports. Throws UsageError if the
  /// file cannot be written, so that a long run is not wasted. An existing file keeps its contents
  /// until the first `write`.
  explicit ReportFile(std::string path);

  /// Appends the text. Throws Error if the write fails.
  void write(std::string_view text);

 private:
  [[nodiscard]] bool is_standard_output() const { return path_ == "-"; }
  [[nodiscard]] std::string write_error() const;

  std::string path_;
  std::ofstream file_;
};

}  // namespace bots
