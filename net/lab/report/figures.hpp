// Converts a run's totals to the report's keys and units.
#pragma once

#include <span>
#include <vector>

#include "net/lab/report/metrics_table.hpp"
#include "tickwire/report.hpp"

namespace tickwire::lab {

/// Each kind of run has a few keys that the other lacks.
enum class RunKind { simulator, real_bots };

/// The keys that describe clients, as opposed to the run.
std::vector<Figure> figures_of(const MetricTotals& totals, const Vocabulary& vocabulary,
                               RunKind run_kind);

struct NamedSpread {
  std::string key;
  Spread spread;
};

/// The spreads among those keys.
std::vector<NamedSpread> spreads_of(const Vocabulary& vocabulary, RunKind run_kind);

/// Whether the key repeats another under an older name. Output for people leaves such keys out.
bool is_alias(std::string_view key);

/// Null if the key is absent.
const Figure::Value* find_figure(std::span<const Figure> figures, std::string_view key);

/// Formats the value as it would be written in a check, or as "nothing" if it is empty.
std::string format_figure_value(const Figure::Value& value);
/// The same, rounded to three digits or to a whole number.
std::string format_short(const Figure::Value& value);

}  // namespace tickwire::lab
