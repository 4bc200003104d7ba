// Reads and validates scenario files.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <limits>

#include "net/lab/scenario/scenario_file.hpp"
#include "net/toml/toml_section.hpp"
#include "tickwire/server_types.hpp"

namespace tickwire {
namespace {

using namespace std::chrono_literals;
using lab::event_actions;
using lab::EventAction;
using Kind = Scenario::Event::Kind;

constexpr std::int64_t scenario_format = 1;
constexpr Duration min_duration = 1ms;
constexpr Duration min_repeat_interval = 10ms;
constexpr std::size_t max_groups = 32;
constexpr std::size_t max_events = 10'000;
constexpr std::size_t max_expects = 64;
constexpr std::size_t max_checks = 100;
constexpr std::size_t max_group_name_bytes = 32;
constexpr std::int64_t max_joins = 100'000;
constexpr std::int64_t max_drift_ppm = 1'000'000;

// Calls `read`, and adds the phrase's file and line to any error that it throws.
template <typename Read>
auto read_at(const Phrase& phrase, Read read) {
  try {
    return read(phrase.text);
  } catch (const UsageError& error) {
    phrase.refuse(error.what());
  }
}

// The key `link` applies to both directions. The key `up` or `down` overrides it.
std::optional<Link> read_link(const TomlSection& section, std::string_view direction) {
  std::optional<Link> link;
  for (const std::string_view key : {std::string_view{"link"}, direction}) {
    if (const std::optional<Phrase> words = section.text(key)) link = read_at(*words, parse_link);
  }
  return link;
}

const EventAction& read_action(const TomlSection& section) {
  std::string word = section.text("do").value_or(Phrase{}).word();
  std::ranges::replace(word, ' ', '_');

  std::vector<std::string_view> words;
  for (const EventAction& action : event_actions) {
    if (action.word == word) return action;
    words.push_back(action.word);
  }
  section.refuse("do", fmt::format("expected 'do' to be one of {}", fmt::join(words, ", ")));
}

TwoWayLink::Direction read_event_direction(const TomlSection& section) {
  const std::string word = section.text("direction").value_or(Phrase{"both"}).word();
  if (word == "both") return TwoWayLink::Direction::both;
  if (word == "up") return TwoWayLink::Direction::up;
  if (word == "down") return TwoWayLink::Direction::down;
  section.refuse("direction", "expected 'direction' to be one of up, down, both");
}

class ScenarioReader {
 public:
  ScenarioReader(const TomlSection& top, std::filesystem::path folder)
      : folder_{std::move(folder)} {
    read_top(top);
    for (const TomlSection& section : top.sections("group", max_groups)) read_group(section);
    for (const TomlSection& section : top.sections("event", max_events)) read_event(section);
    for (const TomlSection& section : top.sections("expect", max_expects)) read_expect(section);
    if (joins_ == 0) top.refuse("group", "expected a [[group]] with at least one client");
  }

  Scenario scenario;

 private:
  void read_top(const TomlSection& top) {
    constexpr std::int64_t any = std::numeric_limits<std::int64_t>::max();
    if (top.integer("format", 1, any) > scenario_format) {
      top.refuse("format", fmt::format("this file is for a newer tickwire; expected format = {}",
                                       scenario_format));
    }
    top.allow("at the top", {"format", "seconds", "seed", "seeds", "seeds_may_miss",
                             "lag_compensation", "game", "group", "event", "expect"});

    scenario.length =
        top.seconds("seconds", min_duration, Scenario::longest).value_or(scenario.length);
    scenario.seed = top.integer("seed", 0, any).value_or(1);
    scenario.seeds = top.integer("seeds", 1, Scenario::most_seeds).value_or(1);
    scenario.seeds_may_miss = top.integer("seeds_may_miss", 0, scenario.seeds - 1).value_or(0);
    scenario.lag_compensation = top.flag("lag_compensation").value_or(true);
    if (const auto game = top.section("game")) scenario.game = game->phrases();
  }

  void read_group(const TomlSection& section) {
    section.allow("in [[group]]",
                  {"name", "clients", "behaviour", "link", "up", "down", "up_trace", "down_trace",
                   "input_copies", "shared_prediction", "drift_ppm", "protocol"});
    Scenario::Group group{
        .name = read_new_name(section),
        .clients = static_cast<int>(section.integer("clients", 0, player_limit).value_or(1)),
        .link = {read_direction(section, "up"), read_direction(section, "down")},
        .behaviour = section.text("behaviour").value_or(Phrase{}),
        .aids = {.input_copies = section.flag("input_copies").value_or(true),
                 .shared_prediction = section.flag("shared_prediction").value_or(true)},
        .drift_ppm = section.integer("drift_ppm", -max_drift_ppm / 2, max_drift_ppm),
        .encryption =
            section.integer("protocol", 1, 2) == 1 ? Encryption::off : Encryption::preferred};

    joins_ += group.clients;
    if (joins_ > player_limit) {
      section.refuse("clients", fmt::format("expected at most {} clients in all", player_limit));
    }
    scenario.groups.push_back(std::move(group));
  }

  [[nodiscard]] std::string read_new_name(const TomlSection& section) const {
    std::string name = section.text("name").value_or(Phrase{}).word();
    if (name.empty() || name.size() > max_group_name_bytes ||
        name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-") != name.npos) {
      section.refuse("name", fmt::format("expected a 'name' of up to {} letters from a to z, "
                                         "digits, '_' and '-'",
                                         max_group_name_bytes));
    }
    if (std::ranges::count(scenario.groups, name, &Scenario::Group::name) > 0) {
      section.refuse("name", fmt::format("expected a new name, but '{}' is taken", name));
    }
    return name;
  }

  [[nodiscard]] Link read_direction(const TomlSection& section, const std::string& key) const {
    Link link = read_link(section, key).value_or(Link{});
    if (const std::optional<Phrase> trace = section.path(key + "_trace")) {
      link.trace = read_at(*trace, [&](const auto& name) { return read_trace(folder_ / name); });
    }
    return link;
  }

  [[nodiscard]] std::string read_group_name(const TomlSection& section) const {
    const std::optional<Phrase> phrase = section.text("group");
    if (!phrase) return {};

    std::vector<std::string_view> names;
    for (const Scenario::Group& group : scenario.groups) {
      if (group.name == phrase->word()) return group.name;
      names.push_back(group.name);
    }
    phrase->refuse(fmt::format("unknown group {:?}; expected one of {}", phrase->text,
                               fmt::join(names, ", ")));
  }

  void read_event(const TomlSection& section) {
    section.allow("in [[event]]", {"at", "do", "every", "until", "group", "clients", "seconds",
                                   "link", "up", "down", "direction"});
    const EventAction& action = read_action(section);
    std::vector<std::string_view> keys{"at", "do", "every", "until"};
    if (action.kind != Kind::stall) keys.insert(keys.end(), {"group", "clients"});
    if (action.kind == Kind::link) keys.insert(keys.end(), {"link", "up", "down"});
    if (action.has_duration) keys.emplace_back("seconds");
    if (action.kind == Kind::blackout || action.kind == Kind::hold) keys.emplace_back("direction");
    section.allow(fmt::format("for do = \"{}\"", action.word), keys);

    const auto at = section.seconds("at", {}, scenario.length - min_duration);
    if (!at) section.refuse("at", "expected 'at', the time of the event in seconds");
    const auto length = section.seconds("seconds", min_duration, Scenario::longest);
    if (action.has_duration && !length)
      section.refuse("do", "expected 'seconds', the length of the event");

    Scenario::Event event{.kind = action.kind,
                          .at = *at,
                          .length = length.value_or(Duration{}),
                          .every = section.seconds("every", min_repeat_interval, Scenario::longest),
                          .until = section.seconds("until", *at + min_duration, scenario.length),
                          .group = read_group_name(section),
                          .clients = section.integer("clients", 1, player_limit),
                          .up = read_link(section, "up"),
                          .down = read_link(section, "down"),
                          .direction = read_event_direction(section)};

    if (event.until && !event.every) {
      section.refuse("until",
                     "'until' applies only to a repeating event; expected 'every' with it");
    }
    if (event.kind == Kind::link && !event.up && !event.down) {
      section.refuse("do", "expected 'link', 'up' or 'down' to describe the new link");
    }
    if (event.kind == Kind::join) count_joins(section, event);
    scenario.events.push_back(std::move(event));
  }

  void count_joins(const TomlSection& section, const Scenario::Event& event) {
    const Duration span = event.until.value_or(scenario.length) - event.at;
    const std::int64_t times = event.every ? (span - 1ns) / *event.every + 1 : 1;
    const std::int64_t groups = event.group.empty() ? std::ssize(scenario.groups) : 1;
    joins_ += times * groups * event.clients.value_or(1);
    if (joins_ > max_joins) {
      section.refuse("do", fmt::format("expected at most {} joins in a run", max_joins));
    }
  }

  void read_expect(const TomlSection& section) {
    section.allow("in [[expect]]", {"that", "group", "from", "until"});
    const std::vector<Phrase> checks = section.texts("that");
    if (checks.empty() || checks.size() > max_checks) {
      section.refuse("that", fmt::format("expected 'that', with 1 to {} checks", max_checks));
    }

    const Duration from =
        section.seconds("from", {}, scenario.length - min_duration).value_or(Duration{});
    const auto until = section.seconds("until", from + min_duration, scenario.length);
    for (const Phrase& check : checks) {
      scenario.expectations.push_back({check, read_group_name(section), from, until});
    }
  }

  std::filesystem::path folder_;
  std::int64_t joins_ = 0;
};

}  // namespace

Scenario read_scenario(const std::filesystem::path& file) {
  return ScenarioReader{TomlSection::read(file), file.parent_path()}.scenario;
}

Scenario lab::parse_scenario(std::string_view text, const std::string& name) {
  return ScenarioReader{TomlSection::parse(text, name), {}}.scenario;
}

}  // namespace tickwire
