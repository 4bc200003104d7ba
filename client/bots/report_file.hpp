// Writes reports to the file that --json names.
#pragma once

#include <fstream>
#include <string>

#include "tickwire/report.hpp"

namespace bots {

class ReportFile {
 public:
  /// "-" means standard output, and an empty path discards the reports. Throws UsageError if the
  /// file cannot be written, so that a long run is not wasted. An existing file keeps its contents
  /// until the first `write`.
  explicit ReportFile(std::string path);

  /// Appends the report as one line of JSON. Throws Error if the write fails.
  void write(const tickwire::Report& report);

  /// The stream for human-readable text: standard output, or standard error if the report goes to
  /// standard output.
  [[nodiscard]] std::ostream& console() const;

 private:
  [[nodiscard]] bool is_standard_output() const { return path_ == "-"; }
  [[nodiscard]] std::string write_error() const;

  std::string path_;
  std::ofstream file_;
};

}  // namespace bots
