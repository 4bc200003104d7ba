// Parsing of link descriptions and trace files.
#include <doctest/doctest.h>

#include "net/testing/check_refusal.hpp"
#include "net/testing/scratch_folder.hpp"
#include "tickwire/link.hpp"

using namespace tickwire;
using namespace std::chrono_literals;
using testing::check_refusal;

namespace {

Trace trace_from(const std::string& text) {
  return *read_trace(testing::ScratchFolder{}.write("ride.trace", text));
}

}  // namespace

TEST_CASE("link settings mean the same as in netem") {
  CHECK(
      parse_link("delay 0.5s 250us loss random 10% duplicate 1% reorder 50% rate 2mbit limit 9") ==
      Link{.delay = 500ms,
           .jitter = 250us,
           .loss = 0.1,
           .duplicate = 0.01,
           .reorder = 0.5,
           .bits_per_second = 2'000'000,
           .limit = 9});
  CHECK(parse_link("rate 8kbps").bits_per_second == 64'000);
  CHECK(parse_link("loss gemodel 25%").bursts == Link::Bursts{0.25, 0.75});
  CHECK(parse_link("delay 0 loss 0") == Link{});
  CHECK(parse_link("") == Link{});
}

TEST_CASE("a link reads the same however it is typed") {
  const Link bad{.delay = 75ms, .jitter = 20ms, .loss = 0.1};
  CHECK(parse_link("bad") == bad);
  CHECK(parse_link("\xEF\xBB\xBF Bad\r\n") == bad);
  CHECK(parse_link("LOSS 10 %\tdelay  75 MS 20ms ") == bad);
  CHECK(parse_link("awful delay 75ms 20ms loss 10%") == bad);
}

TEST_CASE("a formatted link parses back to the same link") {
  for (const LinkProfile& profile : link_profiles()) {
    CHECK(to_string(parse_link(profile.name)) == profile.words);
  }
  const std::string all =
      "delay 0ms 0.001ms loss 1e-05% loss gemodel 1% 7% duplicate 3% reorder 4% rate 1001bit "
      "limit 2";
  CHECK(to_string(parse_link(all)) == all);
  const std::string more =
      "delay 9ms 2ms 25% distribution pareto loss 1% 2% loss gemodel 3% 4% 5% 6% "
      "loss state 1% 2% 3% 4% 5% corrupt 1% 2% duplicate 3% 4% reorder 5% 6% gap 7 "
      "rate 1mbit -4 48 5 seed 18446744073709551615";
  CHECK(to_string(parse_link(more)) == more);
  CHECK(parse_link(to_string(Link{})) == Link{});
}

TEST_CASE("a bad link is refused with what was expected") {
  check_refusal(parse_link, "terrible", "unknown word 'terrible'; expected a profile (lan,");
  check_refusal(parse_link, "loss 10% 25% 3%", "unknown word '3%'");
  check_refusal(parse_link, "dealy 5ms", "did you mean 'delay'?");
  check_refusal(parse_link, "loss 1% bad", "'bad' must be the first word");
  check_refusal(parse_link, "loss 1% 101%", "loss's correlation expects a percentage");
  check_refusal(parse_link, "delay 10ms gap 5", "add reorder");
  check_refusal(parse_link, "delay 10ms distribution normal", "add delay TIME JITTER");
  check_refusal(parse_link, "rate 1mbit 0 1 2", "celloverhead");
  check_refusal(parse_link, " # delay 5ms", "expected a profile");
  check_refusal(parse_link, ";", "expected a profile");
  check_refusal(parse_link, "seed -1", "seed expects");
  check_refusal(parse_link, "tc qdisc del dev eth0 root netem", "adds, changes or replaces");
  check_refusal(parse_link, "loss 101%", "loss expects a percentage from 0% to 100%, not '101%'");
  check_refusal(parse_link, "loss nan%", "a percentage");
  check_refusal(parse_link, "loss", "not nothing");
  check_refusal(parse_link, "delay -5ms", "delay expects a time from 0ms to 60s");
  check_refusal(parse_link, "delay 5ms -1ms", "jitter expects a time");
  check_refusal(parse_link, "delay 100", "such as 75ms");
  check_refusal(parse_link, "delay 1e99s", "a time from");
  check_refusal(parse_link,
                "delay\xC2\xA0"
                "5ms",
                "\\xc2\\xa0");
  check_refusal(parse_link, "reorder 10%", "add delay TIME");
  check_refusal(parse_link, "rate 0", "rate expects a rate");
  check_refusal(parse_link, "limit 2.5", "a whole number");
  check_refusal(parse_link, std::string(1001, ' '), "at most 1000 bytes");
}

TEST_CASE("what netem has and the model lacks is refused by name") {
  check_refusal(parse_link, "loss 1% ecn", "'ecn' is not supported");
  check_refusal(parse_link, "slot 800us 10ms", "'slot' is not supported");
  check_refusal(parse_link, "delay 5ms 1ms distribution experimental", "not 'experimental'");
  check_refusal(parse_link, "tc qdisc add dev eth0 root handle 1: fq_pie", "'fq_pie' is not");
  check_refusal(parse_link, "netem delay 5ms # lag\ntc qdisc add dev eth0 parent 1: tbf", "'tbf'");
  check_refusal(parse_link, "rate 5%", "not '5%'");
  for (const char* line : {"tbf rate 1mbit", "sudo tc qdisc add dev eth0 root tbf rate 1mbit",
                           "netem delay 5ms && tc qdisc add dev eth0 parent 1: tbf rate 1mbit"}) {
    check_refusal(parse_link, line, "'tbf' is not supported");
  }
}

TEST_CASE("a pasted tc command or status line gives the link of its options") {
  for (const char* line :
       {"netem delay 75ms 20ms loss 10", "latency 75msecs 20000000ns drop 10%",
        "del 75ms 20ms lo 10%", "sudo tc qdisc add dev eth0 root netem delay 75ms 20ms loss 10%",
        "$ /sbin/tc qdisc change dev netem parent 1:1 handle 10: netem delay 75ms 20ms loss 10%;",
        "# tc qdisc add dev lo root netem \\\r\n delay 75ms 20ms\\\n loss random 10%\t# bad",
        "  # hotel Wi-Fi\nnetem delay 75ms 20ms # lag\nloss 10%",
        "ip netns exec a tc qdisc replace dev red root netem delay 75ms 20ms loss 10%",
        "qdisc netem 8001: dev eth0 root refcnt 2 limit 1000 delay 75ms  20ms loss 10%"}) {
    INFO(line);
    CHECK(parse_link(line) == parse_link("bad"));
  }
  CHECK(parse_link("loss gemodel p 1% r 2% 1-h 3% 1-k 4%") == parse_link("loss gemodel 1 2 3 4"));
  CHECK(parse_link("loss state p13 1% p31 2% p32 3% p23 4% p14 5%").states ==
        Link::States{0.01, 0.02, 0.03, 0.04, 0.05});
  CHECK(parse_link("loss state 25%").states == Link::States{0.25, 0.75, 0, 1, 0});
  CHECK(parse_link("rate 1Mbit cellsize 48 celloverhead 5").overhead == Link::Overhead{0, 48, 5});
}

TEST_CASE("a loss model after a profile replaces the profile's") {
  CHECK(parse_link("bursty loss 0%") == parse_link("delay 50ms 10ms"));
  CHECK(parse_link("bad loss gemodel 1% 9%") == parse_link("delay 75ms 20ms loss gemodel 1% 9%"));
  CHECK(parse_link("bursty loss state 1%") == parse_link("delay 50ms 10ms loss state 1%"));
  CHECK(parse_link("bursty delay 5ms").bursts == parse_link("bursty").bursts);
}

TEST_CASE("the notes on a link give its effective rates, and explain corrupt") {
  using Notes = std::vector<std::string>;
  CHECK(link_notes(parse_link("bad duplicate 1% reorder 5% rate 1mbit")).empty());
  CHECK(link_notes(parse_link("bursty")) ==
        Notes{"'loss gemodel 1.05% 20%' has an effective rate of 5%"});
  CHECK(link_notes(parse_link("loss 25% 50%"))
            .at(0)
            .starts_with("'loss 25% 50%' has an effective rate of 6.9%, because"));
  CHECK(link_notes(parse_link("loss 1% 50%")).at(0).find("under 0.001%") != std::string::npos);
  CHECK(link_notes(parse_link("delay 9ms reorder 50% gap 4")) ==
        Notes{"'reorder 50% gap 4' has an effective rate of 20%"});
  CHECK(link_notes(parse_link("delay 100ms 10ms 25%")).at(0).find("no effect") !=
        std::string::npos);
  CHECK(link_notes(parse_link("delay 100ms 50ms 99%")).empty());
  CHECK(link_notes(parse_link("corrupt 1%")).at(0).find("checksum") != std::string::npos);
}

TEST_CASE("a trace reads the same however it is saved") {
  const Trace trace{0ms, 5ms, 5ms, 12ms};
  CHECK(trace_from("0\n5\n5\n12\n") == trace);
  CHECK(trace_from("\xEF\xBB\xBF 0\r\n\r\n5 \r\n\t5\r\n12") == trace);
}

TEST_CASE("a bad trace is refused with its file and line") {
  check_refusal(trace_from, "5\n\n4\n", "ride.trace:3: expected a time of at least 5, not 4");
  check_refusal(trace_from, "", "ride.trace:1: expected a time in milliseconds");
  check_refusal(trace_from, "\r\n\r\n", "the trace is empty");
  check_refusal(trace_from, "0\n0\n", "ride.trace:2: expected a last time above 0");
  for (const char* text : {"1\n-2\n", "1\n2.5\n", "1\n2 3\n", "1\n86400001\n"}) {
    check_refusal(trace_from, text, "ride.trace:2: expected a time in whole milliseconds");
  }
  check_refusal(trace_from, {"\xFF\xFE\x31\0\n\0", 6}, "UTF-16");
  check_refusal(trace_from, std::string(5000, '1'), "a line of at most 100 bytes");
  check_refusal(trace_from, std::string(200, '\r'), "ended by LF or CRLF");
  check_refusal(read_trace, "no-such.trace", "no-such.trace: No such file");
#ifdef _WIN32
  check_refusal(read_trace, ".", "cannot read the trace .: Permission denied");
#else
  check_refusal(read_trace, ".", "cannot read the trace .: Is a directory");
#endif
}
