// Play is unaffected when a counter or a clock wraps around.
#include "net/client/command_history.hpp"
#include "net/testing/dot_match.hpp"
#include "net/testing/raw_peer.hpp"

namespace {

constexpr std::int64_t wrap = std::int64_t{1} << 32;
constexpr TickRate rate{Dots::tick_rate};

void check_healthy(DotMatch& match, const Guest& guest) {
  const ClientStats stats = guest.client.stats();
  CHECK(guest.client.state() == ClientState::playing);
  CHECK(stats.corrections + stats.warps + stats.resumes == 0);
  CHECK(stats.round_trip < 120ms);
  CHECK(stats.interpolation_delay < 150ms);
  CHECK(match.connection(guest).round_trip < 120ms);
  CHECK(match.connection(guest).commands.skipped == 0);
}

}  // namespace

TEST_CASE("a client that joins after weeks or years of uptime plays on through a wrap") {
  DotMatch match{{.link = "delay 30ms 5ms loss 10%"}};
  Duration uptime{};
  SUBCASE("of ENet's clock, at both ends") {
    uptime = wrap * 1ms - match.host.now().time_since_epoch();
  }
  SUBCASE("of view times") {
    uptime = rate.span(wrap / view_time_per_tick);
  }
  SUBCASE("of ticks") {
    uptime = rate.span(wrap);
  }
  match.network.advance_to(uptime - 5s);

  Guest& early = match.join();
  early.controls = wander(1);
  std::vector<Words> said;
  for (int line = 0; line < 100; ++line) {
    REQUIRE(early.client.send(said.emplace_back(std::to_string(line))));
    match.run(100ms);
  }
  REQUIRE(match.network.now() > uptime + 4s);
  CHECK(early.client.stats().snapshots > 10 * Dots::snapshot_rate * 8 / 10);

  // The next client joins after the wrap, and lag compensation must still match what it saw.
  early.controls = [](int) { return Keys{.dx = 1}; };
  Guest& late = match.join();
  match.run(3s);
  std::vector<int> seen;
  late.controls = [&](int) {
    if (seen.empty()) seen.push_back(late.client.entities().at(0).entity.x);
    return Keys{.look = true};
  };
  match.run(1s);
  CHECK(std::abs(match.rules.rewinds.at(0).at(0).entity.x - seen.at(0)) <= 1);

  CHECK(early.heard == said);
  check_healthy(match, early);
  check_healthy(match, late);
  match.check_convergence();
}

TEST_CASE("in 40 minutes every 16-bit counter wraps, ENet's too, and play is unaffected") {
  DotMatch match{{.link = "delay 20ms loss 5%"}};
  Guest& guest = match.join();
  guest.controls = [dx = 1](int) mutable { return Keys{.dx = static_cast<std::int8_t>(dx = -dx)}; };

  int said = 0;
  int heard_in_order = 0;
  int silent_ticks = 0;
  int longest_silence = 0;
  const Duration start = match.network.now();
  for (Tick tick = 1; tick <= rate.whole_ticks(40min); ++tick) {
    const std::uint64_t snapshots = guest.client.stats().snapshots;
    match.network.advance_to(start + rate.span(tick));
    match.server.update();
    guest.update();

    if (tick % 2 == 0 && guest.client.send({std::to_string(said)})) ++said;
    for (const Words& words : std::exchange(guest.heard, {})) {
      if (words.text == std::to_string(heard_in_order)) ++heard_in_order;
    }
    silent_ticks = guest.client.stats().snapshots == snapshots ? silent_ticks + 1 : 0;
    longest_silence = std::max(longest_silence, silent_ticks);
  }

  CHECK(guest.client.stats().snapshots > 65'536);
  CHECK(heard_in_order > 65'536);
  CHECK(said - heard_in_order < 60);
  CHECK(rate.span(longest_silence) < 500ms);
  CHECK(guest.client.stats().loss_down < 0.2);
  check_healthy(match, guest);
}

TEST_CASE("command numbers continue across their wrap") {
  CommandHistory history;
  // Real play would take two years to get here, so the history skips ahead.
  for (const CommandNumber number : {wrap / 3, wrap / 3 * 2, wrap - 3}) {
    history.add({.number = number});
    history.mark_sent(number - history.last_processed());
    history.confirm(static_cast<std::uint32_t>(number), 0);
  }
  for (CommandNumber number = wrap - 2; number <= wrap + 2; ++number)
    history.add({.number = number});

  const testing::Packet packet = testing::pack<wire::Commands>(
      [&](auto batch) { write_commands(history.pending(), 1, batch); });
  std::vector<Command> decoded;
  unpack<wire::Commands>(packet,
                         [&](auto batch) { read_commands(batch, 1, wrap + 1, 0, decoded); });
  REQUIRE(decoded.size() == 2);
  CHECK(decoded.front().number == wrap + 1);

  history.confirm(1, 0);
  REQUIRE(history.pending().size() == 1);
  CHECK(history.pending().front().number == wrap + 2);
}
