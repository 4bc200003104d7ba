// Where --json sends reports.
#pragma once

#include <fstream>
#include <string>

#include "tickwire/report.hpp"

namespace bots {

class ReportFile {
 public:
  /// "-" is standard output, and an empty path is nowhere. Throws UsageError for a file that cannot
  /// be written, so that no long run is wasted. What the file holds stays until the first `write`.
  explicit ReportFile(std::string path);

  /// Adds one line. Throws Error if it could not be written.
  void write(const tickwire::Report& report);

  /// For all that is meant for a person: standard output, unless the report goes there.
  [[nodiscard]] std::ostream& console() const;

 private:
  [[nodiscard]] bool is_standard_output() const { return path_ == "-"; }
  [[nodiscard]] std::string write_error() const;

  std::string path_;
  std::ofstream file_;
};

}  // namespace bots
