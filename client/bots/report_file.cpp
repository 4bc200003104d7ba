#include "client/bots/report_file.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <filesystem>
#include <iostream>
#include <system_error>
#include <utility>

#include "tickwire/types.hpp"

namespace bots {

ReportFile::ReportFile(std::string path) : path_{std::move(path)} {
  if (path_.empty() || is_standard_output()) return;

  std::error_code ignored;
  const bool is_new = !exists(std::filesystem::symlink_status(path_, ignored));
  // Do not test a named pipe: closing it again would give its reader end-of-file.
  if (std::filesystem::is_fifo(path_, ignored)) return;
  if (!std::ofstream{path_, std::ios::app}) throw tickwire::UsageError{write_error()};
  if (is_new) std::filesystem::remove(path_, ignored);
}

void ReportFile::write(std::string_view text) {
  if (path_.empty()) return;
  if (!is_standard_output() && !file_.is_open()) file_.open(path_, std::ios::binary);

  std::ostream& out = is_standard_output() ? std::cout : file_;
  if (!(out << text << std::flush)) throw tickwire::Error{write_error()};
}

std::string ReportFile::write_error() const {
  return fmt::format("cannot write the report to {}: {}",
                     is_standard_output() ? "standard output" : path_,
                     std::generic_category().message(errno));
}

}  // namespace bots
