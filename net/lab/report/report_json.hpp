// Reads reports back from the JSON that `to_json` writes.
#pragma once

#include <filesystem>
#include <functional>
#include <vector>

#include "tickwire/report.hpp"

namespace tickwire::lab {

/// Calls `use` with the figures of each report in the file, including "passed". Throws UsageError.
void read_report_figures(const std::filesystem::path& file,
                         const std::function<void(const std::vector<Figure>&)>& use);

}  // namespace tickwire::lab
