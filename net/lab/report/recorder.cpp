#include "net/lab/report/recorder.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <tuple>

#include "net/base/user_text.hpp"

namespace tickwire::lab {
namespace {

constexpr std::uint64_t report_format = 1;
constexpr std::size_t max_failures_listed = 20;

std::vector<Duration> boundaries_of(const std::vector<Expectation>& expectations) {
  std::vector<Duration> boundaries;
  for (const Expectation& expectation : expectations) {
    boundaries.push_back(expectation.from);
    if (expectation.until) boundaries.push_back(*expectation.until);
  }
  return boundaries;
}

std::string describe(const Expectation& expectation) {
  std::string text = expectation.check.word();
  if (!expectation.group.empty()) text += " for " + expectation.group;
  if (expectation.from > Duration{})
    text += fmt::format(" from {} s", in_seconds(expectation.from));
  if (expectation.until) text += fmt::format(" until {} s", in_seconds(*expectation.until));
  return text;
}

void append(std::vector<Figure>& all, std::string_view prefix, std::vector<Figure> more) {
  for (Figure& figure : more) {
    all.push_back({std::string{prefix} + figure.key, std::move(figure.value)});
  }
}

}  // namespace

Recorder::Recorder(const Vocabulary& vocabulary, RunDescription run)
    : run_{std::move(run)},
      metrics_{vocabulary, run_.group_names.size(), boundaries_of(run_.expectations),
               run_.timeline || run_.plots} {
  if (run_.plots) plots_.emplace(run_.group_names, run_.links, run_.run_kind);
  if (run_.expectations.empty()) return;

  // Accept the keys of both kinds of run. A key of the other kind is absent, so its check fails
  // later.
  std::vector<Figure> known = figures({}, RunKind::simulator, FinalState{});
  append(known, "", figures({}, RunKind::real_bots, {}));
  for (const Expectation& expectation : run_.expectations) {
    std::ignore = group_of(expectation);
    checks_.emplace_back(expectation.check, known);
  }
}

std::string Recorder::behaviour(const Phrase& phrase) const {
  const std::vector<std::string>& known = metrics_.vocabulary().behaviours;
  if (known.empty()) return phrase.text;
  if (phrase.text.empty()) return known.front();

  for (const std::string& name : known) {
    if (normalize_word(name) == phrase.word()) return name;
  }
  phrase.refuse(fmt::format("unknown behaviour {}; expected one of {}",
                            quote_user_text(phrase.text), fmt::join(known, ", ")));
}

void Recorder::fail(std::string_view what, std::string_view detail) {
  if (const auto same = std::ranges::find(failures_, what, &Failure::what);
      same != failures_.end()) {
    ++same->times;
  } else if (failures_.size() < max_failures_listed) {
    failures_.push_back({std::string{what}, std::string{detail}});
  }
}

void Recorder::end_second() {
  const std::vector<MetricTotals> groups = metrics_.take_second();
  if (plots_) plots_->add_second(groups, metrics_.vocabulary());
  if (!run_.timeline) return;

  MetricTotals all{metrics_.vocabulary()};
  for (const MetricTotals& group : groups) all.merge(group);
  std::vector<Figure> row{{"second", std::uint64_t{timeline_.size() + 1}}};
  append(row, "", figures_of(all, metrics_.vocabulary(), run_.run_kind));
  timeline_.push_back(std::move(row));
}

void Recorder::mark_event(const Scenario::Event& event) {
  if (plots_) plots_->mark_event(event, metrics_.now());
}

Report Recorder::report(const std::optional<FinalState>& final_state) const {
  Report report{.figures = figures({}, run_.run_kind, final_state), .timeline = timeline_};
  if (plots_) report.plots = plots_->finish(metrics_);

  // The checks of one [[expect]] follow each other, and share its figures.
  const auto scope_of = [](const Expectation& one) {
    return std::tie(one.group, one.from, one.until);
  };
  std::vector<Figure> in_scope;
  for (std::size_t i = 0; i < checks_.size(); ++i) {
    const Expectation& expectation = run_.expectations[i];
    if (i == 0 || scope_of(expectation) != scope_of(run_.expectations[i - 1])) {
      // A time span that the run never reached has no figures, rather than counts of zero.
      in_scope.clear();
      if (expectation.from < metrics_.length()) {
        in_scope = figures(expectation, run_.run_kind, final_state);
      }
    }
    Verdict verdict = checks_[i].evaluate(in_scope);
    verdict.check = describe(expectation);
    report.verdicts.push_back(std::move(verdict));
  }

  for (const auto& [what, detail, times] : failures_) {
    if (times > 1) {
      report.failures.push_back(fmt::format("{} ({} times; first {})", what, times, detail));
    } else {
      report.failures.push_back(detail.empty() ? what : fmt::format("{} ({})", what, detail));
    }
  }
  return report;
}

std::optional<std::size_t> Recorder::group_of(const Expectation& expectation) const {
  if (expectation.group.empty()) return std::nullopt;
  const auto found = std::ranges::find(run_.group_names, expectation.group);
  if (found == run_.group_names.end()) {
    expectation.check.refuse(fmt::format("there is no group '{}'", expectation.group));
  }
  return found - run_.group_names.begin();
}

std::vector<Figure> Recorder::figures(const Expectation& scope, RunKind run_kind,
                                      const std::optional<FinalState>& final_state) const {
  const auto of_group = [&](std::optional<std::size_t> group) {
    return figures_of(metrics_.total(group, scope.from, scope.until), metrics_.vocabulary(),
                      run_kind);
  };

  std::vector<Figure> all{
      {"format", report_format}, {"seed", run_.seed}, {"seconds", in_seconds(metrics_.length())}};
  append(all, "", of_group(group_of(scope)));
  if (final_state) {
    all.push_back({"converged", final_state->converged});
    all.push_back({"world_hash", fmt::format("{:016x}", final_state->world_hash)});
  }

  for (std::size_t group = 0; group < run_.group_names.size(); ++group) {
    const std::string& name = run_.group_names[group];
    if (!name.empty()) append(all, fmt::format("groups.{}.", name), of_group(group));
  }
  return all;
}

}  // namespace tickwire::lab
