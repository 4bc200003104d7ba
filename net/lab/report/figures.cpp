#include "net/lab/report/figures.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "net/base/parse_double.hpp"

namespace tickwire::lab {
namespace {

// Significant digits rather than decimals, so that a rare event never rounds to none.
Figure::Value rounded(std::optional<double> value) {
  if (!value) return {};
  parse_double(fmt::format("{:.7g}", *value), *value);
  return *value;
}

class FigureBuilder {
 public:
  explicit FigureBuilder(const MetricTotals& totals) : totals_{totals} {}

  void put(std::string key, Figure::Value value) {
    figures.push_back({std::move(key), std::move(value)});
  }

  void count(std::string key, Count which) { put(std::move(key), totals_[which]); }

  void ratio(std::string key, Count part, Count whole, double scale) {
    std::optional<double> value;
    if (totals_[whole] > 0) value = scale * totals_[part] / totals_[whole];
    put(std::move(key), rounded(value));
  }

  void percent(std::string key, Count part, Count whole) {
    ratio(std::move(key), part, whole, 100);
  }

  void per_client_second(std::string key, Count which) {
    ratio(std::move(key), which, Count::played_us, 1e6);
  }

  void integer_max(std::string key, Spread which) {
    put(std::move(key), static_cast<std::uint64_t>(totals_[which].max().value_or(0)));
  }

  void spread(const std::string& key, Spread which) {
    spreads.push_back({key, which});
    put(key + ".p50", rounded(totals_[which].percentile(50)));
    put(key + ".p95", rounded(totals_[which].percentile(95)));
    put(key + ".p99", rounded(totals_[which].percentile(99)));
    put(key + ".max", rounded(totals_[which].max()));
  }

  std::vector<Figure> figures;
  std::vector<NamedSpread> spreads;

 private:
  const MetricTotals& totals_;
};

// A game that had this key before the lab did keeps it.
bool game_has_key(const Vocabulary& vocabulary, const std::string& key) {
  const auto has = [&](const std::vector<std::string>& keys) {
    return std::ranges::any_of(
        keys, [&](const std::string& own) { return own == key || own.starts_with(key + '.'); });
  };
  return has(vocabulary.counts) || has(vocabulary.spreads) || has(vocabulary.referee_counts);
}

FigureBuilder build_figures(const MetricTotals& totals, const Vocabulary& vocabulary,
                            RunKind run_kind) {
  const bool both_ends = run_kind == RunKind::simulator;
  FigureBuilder builder{totals};

  builder.count("clients", Count::clients);
  builder.count("joined", Count::joined);
  builder.count("disconnects", Count::disconnects);
  builder.count("resumes", Count::resumes);
  builder.percent("interrupted_percent", Count::interrupted_frames, Count::frames);
  if (!game_has_key(vocabulary, "rtt_ms")) builder.spread("rtt_ms", Spread::rtt_ms);

  builder.count("commands.sent", Count::commands_sent);
  if (both_ends) {
    builder.count("commands.applied", Count::commands_applied);
    builder.count("commands.skipped", Count::commands_skipped);
    builder.spread("commands.delay_ms", Spread::command_delay_ms);
    builder.percent("commands.starved_percent", Count::starved_ticks, Count::player_ticks);
  }

  builder.count("prediction.corrections", Count::corrections);
  if (both_ends) builder.count("prediction.after_outage", Count::corrections_after_outage);
  builder.count("prediction.warps", Count::warps);
  if (!game_has_key(vocabulary, "prediction.error")) {
    builder.spread("prediction.error", Spread::prediction_error);
  }
  builder.spread("prediction.error_tiles", Spread::prediction_error);

  builder.per_client_second("snapshots.per_client_s", Count::snapshots);
  builder.ratio("snapshots.moving_entities", Count::moving_entities, Count::decoded_snapshots, 1);
  builder.ratio("snapshots.mean_bytes", Count::snapshot_bytes, Count::snapshots, 1);
  builder.integer_max("snapshots.max_bytes", Spread::snapshot_bytes);
  builder.integer_max("snapshots.most_missed", Spread::missed_snapshots);

  builder.percent("view.stalled_percent", Count::stalled_entity_frames, Count::entity_frames);
  if (both_ends) builder.spread("view.age_ms", Spread::view_age_ms);

  builder.per_client_second("bytes_per_client_s.up", Count::bytes_up);
  builder.per_client_second("bytes_per_client_s.down", Count::bytes_down);

  if (both_ends) {
    builder.count("link.up.sent", Count::sent_up);
    builder.count("link.up.dropped", Count::dropped_up);
    builder.count("link.down.sent", Count::sent_down);
    builder.count("link.down.dropped", Count::dropped_down);
    builder.count("link.outages", Count::outages);
    builder.integer_max("link.longest_outage_ms", Spread::outage_ms);
  } else {
    builder.spread("bots.late_ms", Spread::late_ms);
  }

  auto count = static_cast<std::size_t>(Count::first_game_key);
  for (const std::string& key : vocabulary.counts) builder.count(key, Count{count++});
  if (both_ends) {
    for (const std::string& key : vocabulary.referee_counts) builder.count(key, Count{count++});
  }
  auto spread = static_cast<std::size_t>(Spread::first_game_key);
  for (const std::string& key : vocabulary.spreads) builder.spread(key, Spread{spread++});

  return builder;
}

}  // namespace

std::vector<Figure> figures_of(const MetricTotals& totals, const Vocabulary& vocabulary,
                               RunKind run_kind) {
  return build_figures(totals, vocabulary, run_kind).figures;
}

std::vector<NamedSpread> spreads_of(const Vocabulary& vocabulary, RunKind run_kind) {
  return build_figures(MetricTotals{vocabulary}, vocabulary, run_kind).spreads;
}

bool is_alias(std::string_view key) {
  return key.find("prediction.error_tiles") != std::string_view::npos;
}

const Figure::Value* find_figure(std::span<const Figure> figures, std::string_view key) {
  const auto found = std::ranges::find(figures, key, &Figure::key);
  return found == figures.end() ? nullptr : &found->value;
}

std::string format_figure_value(const Figure::Value& value) {
  return std::visit(
      []<typename Held>(const Held& held) -> std::string {
        if constexpr (std::is_same_v<Held, std::monostate>) {
          return "nothing";
        } else {
          return fmt::format("{}", held);
        }
      },
      value);
}

std::string format_short(const Figure::Value& value) {
  const auto* number = std::get_if<double>(&value);
  if (number == nullptr) return format_figure_value(value);
  return std::abs(*number) >= 100 ? fmt::format("{:.0f}", *number) : fmt::format("{:.3g}", *number);
}

}  // namespace tickwire::lab
