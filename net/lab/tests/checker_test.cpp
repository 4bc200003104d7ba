// Each flaw must be reported with its field and its tick, and as nothing else.
#include <doctest/doctest.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "net/lab/tests/flawed.hpp"
#include "tickwire/lab.hpp"

using namespace std::chrono_literals;
using namespace flawed;
using namespace tickwire;

namespace {

/// One cart, which gains 1 of speed with each command, up to 20, and brakes on the 60th.
class CheckerRun {
 public:
  explicit CheckerRun(Flaw which, const RunOptions& options = {}) {
    flaw = which;
    calls = wind = 0;
    const auto drive = [made = 0](Client<Carts>& client, const Role& /*role*/) mutable {
      if (++made == 5) client.send({"faster, please"});
      return Push{1, made == 60};
    };
    report = simulate({.length = 4s, .groups = {{.clients = 1}}}, rules_, drive, options);
    std::erase_if(report.failures, [](const std::string& failure) {
      return failure.find("at tick") == std::string::npos;
    });
  }

  /// The tick on which the nth command was applied.
  [[nodiscard]] Tick tick_of(int nth) const { return rules_.commands.at(nth - 1); }

  /// The checker must report exactly these failures, in any order. Each pair is the start of a
  /// failure and a part of its detail.
  void check_failures(const std::vector<std::pair<std::string, std::string>>& expected) const {
    INFO(fmt::format("{}", fmt::join(report.failures, "\n")));
    CHECK(report.failures.size() == expected.size());
    for (const auto& pair : expected) {
      INFO(pair.first << ": " << pair.second);
      CHECK(std::ranges::any_of(report.failures, [&](const std::string& failure) {
        return failure.starts_with(pair.first) && failure.find(pair.second) != std::string::npos;
      }));
    }
  }

  Report report;

 private:
  CartRules rules_;
};

const std::string not_deterministic = "`move` is not deterministic";
const std::string left_out = "no value of this field gets through";

std::string lost(const std::string& field) {
  return field + " is lost or changed in serialization";
}

std::string repeated(const std::string& when) {
  return "repeating the call " + when + " gave a different result: ";
}

std::string at(Tick tick, const std::string& how) {
  return fmt::format("at tick {}: {}", tick, how);
}

}  // namespace

TEST_CASE("the checker finds nothing in a correct game, and changes nothing in its run") {
  const CheckerRun checked{Flaw::none};
  checked.check_failures({});
  CHECK(checked.report.number("prediction.corrections") == 0);
  CHECK(to_json(checked.report) == to_json(CheckerRun{Flaw::none, {.check_game = false}}.report));
}

TEST_CASE("the checker can be switched off") {
  CheckerRun{Flaw::player_rounded, {.check_game = false}}.check_failures({});
}

TEST_CASE("a move with state of its own is not deterministic") {
  const CheckerRun run{Flaw::move_counts_its_calls};
  run.check_failures(
      {{not_deterministic, at(run.tick_of(1), repeated("immediately") + "Player.x is ")}});
}

TEST_CASE("a move that seldom differs is not blamed on serialization") {
  CheckerRun{Flaw::move_differs_rarely}.check_failures({{not_deterministic, "Player.x is "}});
}

TEST_CASE("a move that reads what the rules change is not deterministic") {
  // The first move to be replayed after the gust was made 19 ticks before it.
  CheckerRun{Flaw::move_reads_the_wind}.check_failures(
      {{not_deterministic, at(CartRules::gust - 19, repeated("a second later") + "Player.x is ")}});
}

TEST_CASE("a move whose edits differ is not deterministic") {
  const CheckerRun run{Flaw::move_edits_vary};
  run.check_failures(
      {{not_deterministic, at(run.tick_of(1), repeated("immediately") + "Patch.count is ")}});
}

TEST_CASE("a member that the schema lacks is found on the tick when it first matters") {
  const CheckerRun run{Flaw::member_not_in_schema};
  run.check_failures(
      {{lost("Player state that `move` uses"),
        at(run.tick_of(10),
           "the server and a client get different results: Player.speed is 0 versus 10")}});
}

TEST_CASE("a Player may not be rounded") {
  const CheckerRun run{Flaw::player_rounded};
  run.check_failures({{lost("Player state that `move` uses"), "Player.x is "}});
}

TEST_CASE("a field that write forgets is named") {
  const CheckerRun player{Flaw::player_write_forgets};
  player.check_failures({{lost("Player.speed"), left_out},
                         {lost("Player state that `move` uses"), at(player.tick_of(2), "")}});

  CheckerRun{Flaw::entity_write_forgets}.check_failures({{lost("Entity.colour"), left_out}});
  CheckerRun{Flaw::map_write_forgets}.check_failures(
      {{lost("Map.slopes[].pull"), left_out},
       {lost("Map state that `move` uses"), "Player.x is "}});
}

TEST_CASE("a field that read changes is named, with both values") {
  const CheckerRun player{Flaw::player_read_clamps};
  player.check_failures({{lost("Player.speed"), "11 came back as 10"},
                         {lost("Player state that `move` uses"), at(player.tick_of(12), "")}});

  CheckerRun{Flaw::input_read_forgets}.check_failures(
      {{lost("Input.brake"), "true came back as false"}});
  CheckerRun{Flaw::note_read_truncates}.check_failures(
      {{lost("Request.text"), R"("faster, please" came back as "fast")"},
       {lost("Message.text"), R"("a gust of wind" came back as "a gu")"},
       {lost("Detail.text"), R"("windy" came back as "wind")"}});
  CheckerRun{Flaw::note_read_mistakes_kind}.check_failures(
      {{lost("Hello.number"), "set came back as Hello.text"}});

  const CheckerRun tally{Flaw::tally_read_narrows};
  tally.check_failures(
      {{lost("Status.count"), " came back as "}, {lost("Patch.count"), " came back as "}});
}

TEST_CASE("a field that makes read refuse what write wrote is named") {
  CheckerRun{Flaw::player_read_refuses}.check_failures(
      {{lost("Player.speed"), "`read` refuses what `write` wrote: too fast"}});
}

TEST_CASE("an entity position that overflows its field is found") {
  CheckerRun{Flaw::entity_overflows}.check_failures(
      {{lost("the Entity's place.x"), " came back as -"}});
}

TEST_CASE("setting a player's entity is a mistake") {
  const CheckerRun run{Flaw::rules_set_a_player};
  run.check_failures({{"", fmt::format("(at tick {})", CartRules::gust)}});
  CHECK(run.report.failures.at(0).find("World::set") != std::string::npos);
  CheckerRun{Flaw::rules_set_a_player, {.check_game = false}}.check_failures({});
}
