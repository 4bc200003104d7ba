// Gives what was tallied the names and units of the report.
#pragma once

#include <span>
#include <vector>

#include "net/lab/report/metrics_table.hpp"
#include "tickwire/report.hpp"

namespace tickwire::lab {

/// Who measured. Each has a few keys that the other lacks.
enum class RunKind { simulator, real_bots };

/// The keys that describe clients, as opposed to the run.
std::vector<Figure> figures_of(const MetricTotals& totals, const Vocabulary& vocabulary,
                               RunKind run_kind);

/// Null if the key is absent.
const Figure::Value* find_figure(std::span<const Figure> figures, std::string_view key);

/// As a check would spell it, or "nothing".
std::string format_figure_value(const Figure::Value& value);

}  // namespace tickwire::lab
