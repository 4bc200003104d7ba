#include "sim_tests/link/console.hpp"

#include <fmt/format.h>

#include <array>

#include "net/base/parse_double.hpp"
#include "net/base/spelling.hpp"
#include "net/base/user_text.hpp"
#include "net/netsim/direction.hpp"
#include "net/netsim/netem_words.hpp"

namespace proxy {
namespace {

using namespace tickwire;
using Event = Scenario::Event;

constexpr double max_fault_seconds = 86'400;

void read_fault_direction(NetemWords& words, Event& event) {
  if (event.direction != LinkDirections::both || words.consume("both")) return;
  if (words.consume("up")) {
    event.direction = LinkDirections::up;
  } else if (words.consume("down")) {
    event.direction = LinkDirections::down;
  }
}

Duration read_fault_length(std::string_view command, NetemWords& words) {
  const std::string_view word = words.take();
  double seconds = 0;
  const auto [stop, error] = parse_double(word, seconds);
  std::string_view unit = word.substr(stop - word.data());
  if (unit.empty() && (words.peek() == "s" || words.peek() == "ms")) unit = words.take();
  if (unit == "ms") seconds /= 1000;

  if (error != std::errc{} || (!unit.empty() && unit != "s" && unit != "ms") || seconds < 0 ||
      seconds > max_fault_seconds) {
    throw UsageError{fmt::format("{} expects a number of seconds from 0 to {}, not {}", command,
                                 max_fault_seconds,
                                 word.empty() ? "nothing" : quote_user_text(word))};
  }
  return std::chrono::round<Duration>(std::chrono::duration<double>{seconds});
}

Event parse_fault(std::string_view command, NetemWords& words) {
  Event event{.kind = command == "hold" ? Event::Kind::hold : Event::Kind::blackout};
  read_fault_direction(words, event);
  event.length = read_fault_length(command, words);
  read_fault_direction(words, event);
  if (!words.peek().empty()) {
    throw UsageError{fmt::format("{} takes up or down and a number of seconds, not {}", command,
                                 quote_user_text(words.peek()))};
  }
  return event;
}

}  // namespace

Event parse_command(std::string_view line) {
  const std::string lower = ascii_lowercase(trim_user_text(line));
  NetemWords words{lower};
  const std::string_view command = words.take();
  if (command == "blackout" || command == "hold") return parse_fault(command, words);
  if (lower == "off") return {.up = Link{}, .down = Link{}};

  constexpr std::array<std::string_view, 3> misspellable{"blackout", "hold", "help"};
  if (const auto meant = closest_word(command, misspellable); meant && meant != command) {
    throw UsageError{
        fmt::format("unknown command {}; did you mean '{}'?", quote_user_text(command), *meant)};
  }

  const bool named = command == "link" || command == "up" || command == "down";
  if (named && words.peek().empty())
    throw UsageError{fmt::format("{0} expects a link, as in '{0} wifi'", command)};
  const Link link = parse_link(named ? lower.substr(command.size()) : lower);

  Event event;
  if (command != "down") event.up = link;
  if (command != "up") event.down = link;
  return event;
}

}  // namespace proxy
