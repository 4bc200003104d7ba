#include "net/lab/report/figures.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "net/base/parse_double.hpp"

namespace tickwire::lab {
namespace {

// Significant digits rather than decimals, so that a rare event never rounds to none.
Figure::Value rounded(std::optional<double> value) {
  if (!value) return {};
  parse_double(fmt::format("{:.7g}", *value), *value);
  return *value;
}

class Sheet {
 public:
  explicit Sheet(const Totals& totals) : tally_{totals} {}

  void put(std::string key, Figure::Value value) {
    figures.push_back({std::move(key), std::move(value)});
  }

  void count(std::string key, Count which) { put(std::move(key), tally_[which]); }

  void ratio(std::string key, Count part, Count whole, double scale) {
    std::optional<double> value;
    if (tally_[whole] > 0) value = scale * tally_[part] / tally_[whole];
    put(std::move(key), rounded(value));
  }

  void percent(std::string key, Count part, Count whole) {
    ratio(std::move(key), part, whole, 100);
  }

  void per_client_second(std::string key, Count which) {
    ratio(std::move(key), which, Count::played_us, 1e6);
  }

  void whole_max(std::string key, Spread which) {
    put(std::move(key), static_cast<std::uint64_t>(tally_[which].max().value_or(0)));
  }

  void spread(const std::string& key, Spread which) {
    put(key + ".p50", rounded(tally_[which].percentile(50)));
    put(key + ".p99", rounded(tally_[which].percentile(99)));
    put(key + ".max", rounded(tally_[which].max()));
  }

  std::vector<Figure> figures;

 private:
  const Totals& tally_;
};

}  // namespace

std::vector<Figure> figures_of(const Totals& totals, const Vocabulary& vocabulary,
                               RunKind run_kind) {
  const bool both_ends = run_kind == RunKind::simulator;
  Sheet sheet{totals};

  sheet.count("clients", Count::clients);
  sheet.count("joined", Count::joined);
  sheet.count("disconnects", Count::disconnects);
  sheet.count("resumes", Count::resumes);
  sheet.percent("interrupted_percent", Count::interrupted_frames, Count::frames);

  sheet.count("commands.sent", Count::commands_sent);
  if (both_ends) {
    sheet.count("commands.applied", Count::commands_applied);
    sheet.count("commands.skipped", Count::commands_skipped);
    sheet.spread("commands.delay_ms", Spread::command_delay_ms);
    sheet.percent("commands.starved_percent", Count::starved_ticks, Count::player_ticks);
  }

  sheet.count("prediction.corrections", Count::corrections);
  if (both_ends) sheet.count("prediction.after_outage", Count::corrections_after_outage);
  sheet.count("prediction.warps", Count::warps);
  sheet.spread("prediction.error_tiles", Spread::error_tiles);

  sheet.per_client_second("snapshots.per_client_s", Count::snapshots);
  sheet.ratio("snapshots.moving_entities", Count::moving_entities, Count::snapshots, 1);
  sheet.ratio("snapshots.mean_bytes", Count::snapshot_bytes, Count::snapshots, 1);
  sheet.whole_max("snapshots.max_bytes", Spread::snapshot_bytes);
  sheet.whole_max("snapshots.most_missed", Spread::missed_snapshots);

  sheet.percent("view.stalled_percent", Count::stalled_sightings, Count::sightings);
  if (both_ends) sheet.spread("view.age_ms", Spread::view_age_ms);

  sheet.per_client_second("bytes_per_client_s.up", Count::bytes_up);
  sheet.per_client_second("bytes_per_client_s.down", Count::bytes_down);

  if (both_ends) {
    sheet.count("link.up.sent", Count::sent_up);
    sheet.count("link.up.dropped", Count::dropped_up);
    sheet.count("link.down.sent", Count::sent_down);
    sheet.count("link.down.dropped", Count::dropped_down);
    sheet.count("link.outages", Count::outages);
    sheet.whole_max("link.longest_outage_ms", Spread::outage_ms);
  } else {
    sheet.spread("bots.late_ms", Spread::late_ms);
  }

  auto count = static_cast<std::size_t>(Count::first_of_game);
  for (const std::string& key : vocabulary.counts) sheet.count(key, Count{count++});
  if (both_ends) {
    for (const std::string& key : vocabulary.referee_counts) sheet.count(key, Count{count++});
  }
  auto spread = static_cast<std::size_t>(Spread::first_of_game);
  for (const std::string& key : vocabulary.spreads) sheet.spread(key, Spread{spread++});

  return std::move(sheet.figures);
}

const Figure::Value* find(std::span<const Figure> figures, std::string_view key) {
  const auto found = std::ranges::find(figures, key, &Figure::key);
  return found == figures.end() ? nullptr : &found->value;
}

std::string spell(const Figure::Value& value) {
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

}  // namespace tickwire::lab
