#include "net/netsim/link_queue.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

#include "net/base/ip.hpp"

using namespace tickwire;
using namespace std::chrono_literals;

namespace {

constexpr int sample_count = 40'000;
constexpr std::size_t headers = 28;

struct Arrival {
  int number = 0;
  Duration at{};
  Duration delay{};
};

QueuedDatagram numbered(int number, std::size_t wire_bytes = 100) {
  QueuedDatagram queued{.route = {.remote = {ipv4_loopback, 1}}};
  queued.bytes.resize(wire_bytes - headers);
  std::memcpy(queued.bytes.data(), &number, sizeof number);
  return queued;
}

int number_of(const QueuedDatagram& queued) {
  int number = 0;
  std::memcpy(&number, queued.bytes.data(), sizeof number);
  return number;
}

std::vector<Arrival> send(const Link& link, int count, Duration gap, std::size_t wire_bytes = 100) {
  LinkQueue queue{link, 1, Time{}};
  std::vector<Arrival> arrivals;
  const auto collect = [&](Time now) {
    while (const auto queued = queue.pop(now)) {
      const Duration at = queued->due.time_since_epoch();
      arrivals.push_back({number_of(*queued), at, at - number_of(*queued) * gap});
    }
  };
  for (int number = 0; number < count; ++number) {
    collect(Time{number * gap});
    queue.push(Time{number * gap}, numbered(number, wire_bytes));
  }
  collect(Time::max());
  return arrivals;
}

std::vector<std::int64_t> times_ms(const std::vector<Arrival>& arrivals) {
  std::vector<std::int64_t> times(arrivals.size());
  std::ranges::transform(arrivals, times.begin(), [](Arrival a) { return a.at / 1ms; });
  return times;
}

double mean_burst(const std::vector<Arrival>& arrivals) {
  int bursts = 0;
  int lost = 0;
  for (std::size_t i = 1; i < arrivals.size(); ++i) {
    const int gap = arrivals[i].number - arrivals[i - 1].number - 1;
    bursts += gap > 0 ? 1 : 0;
    lost += gap;
  }
  return static_cast<double>(lost) / bursts;
}

doctest::Approx near(double value, double share) {
  return doctest::Approx{value}.epsilon(share).scale(0);
}

Link traced(Trace trace, std::string_view words = "") {
  Link link = parse_link(words);
  link.trace = std::make_shared<const Trace>(std::move(trace));
  return link;
}

using Times = std::vector<std::int64_t>;

}  // namespace

TEST_CASE("jitter is uniform around the delay and reorders") {
  const auto arrivals = send(parse_link("delay 75ms 20ms"), sample_count, 10ms);
  REQUIRE(arrivals.size() == sample_count);

  std::array<int, 4> quarters{};
  for (const Arrival& arrival : arrivals) {
    REQUIRE((arrival.delay >= 55ms && arrival.delay <= 95ms));
    ++quarters.at((arrival.delay - 55ms) / (10ms + 1ns));
  }
  for (const int count : quarters) CHECK(count == near(sample_count / 4.0, 0.04));
  CHECK(std::ranges::is_sorted(arrivals, {}, &Arrival::at));
  CHECK_FALSE(std::ranges::is_sorted(arrivals, {}, &Arrival::number));
}

TEST_CASE("jitter above the delay never delivers before sending") {
  const auto arrivals = send(parse_link("delay 1ms 20ms"), 1000, 10ms);
  CHECK(std::ranges::min(arrivals, {}, &Arrival::delay).delay == 0ms);
}

TEST_CASE("loss drops the given share of datagrams, independently of each other") {
  for (const double loss : {0.1, 0.25, 0.4}) {
    const auto arrivals = send({.loss = loss}, sample_count, 1ms);
    CHECK(sample_count - arrivals.size() == near(sample_count * loss, 0.05));
    CHECK(mean_burst(arrivals) == near(1 / (1 - loss), 0.03));
  }
  CHECK(send({.loss = 0}, sample_count, 1ms).size() == sample_count);
  CHECK(send({.loss = 1}, sample_count, 1ms).empty());
}

TEST_CASE("the bursty profile loses 5% in bursts of five") {
  const auto arrivals = send(parse_link("bursty"), 5 * sample_count, 25ms);
  CHECK(5 * sample_count - arrivals.size() == near(5 * sample_count * 0.05, 0.1));
  CHECK(mean_burst(arrivals) == near(5, 0.07));
}

TEST_CASE("each loss model loses the share that its arithmetic gives, and that it reports") {
  const std::vector<std::pair<const char*, double>> cases{
      // The mean of two uniform numbers and their history follows Fabius's function: F(1/4) = 5/72.
      {"loss 25% 50%", 5.0 / 72},
      {"loss 75% 50%", 1 - 5.0 / 72},
      {"loss 50% 25%", 0.5},
      // A fifth of the time in the bad state.
      {"loss gemodel 5% 20% 70% 10%", 0.2 * 0.7 + 0.8 * 0.1},
      {"loss state 10%", 0.1},
      // The states 1 to 4 are visited in the proportions 6 : 0.5 : 1 : 0.6.
      {"loss state 5% 30% 20% 40% 10%", 1.6 / 8.1},
      {"loss state 0% 0% 0% 0% 25%", 0.2},
      {"loss 10% loss gemodel 10% 40%", 1 - 0.9 * 0.8},
  };
  for (const auto& [words, share] : cases) {
    INFO(std::string{words});
    const Link link = parse_link(words);
    CHECK(1 - 1.0 * send(link, sample_count, 1ms).size() / sample_count == near(share, 0.06));
    CHECK(effective_loss(link) == near(share, 0.01));
  }
}

TEST_CASE("the loss models lose runs of the length that their states give") {
  const auto mean_run = [](const char* words) {
    return mean_burst(send(parse_link(words), sample_count, 1ms));
  };
  CHECK(mean_run("loss state 5% 15% 10% 50%") == near(1 / (0.15 + 0.1), 0.05));
  CHECK(mean_run("loss state 0% 0% 0% 0% 25%") == 1);
  CHECK(mean_run("loss 50% 90%") > 5);
}

TEST_CASE("each jitter distribution has the quantiles of tc's table") {
  // The 1st, 25th, 50th, 75th and 99th percentiles, as multiples of the jitter.
  const std::vector<std::pair<std::string, std::array<double, 5>>> cases{
      {"normal", {-2.33, -0.674, 0, 0.674, 2.33}},
      {"pareto", {-0.662, -0.532, -0.32, 0.117, 4}},
      {"paretonormal", {-1.08, -0.568, -0.24, 0.256, 3.58}},
      {"uniform", {-0.98, -0.5, 0, 0.5, 0.98}},
  };
  for (const auto& [name, expected] : cases) {
    INFO(name);
    auto arrivals = send(parse_link("delay 100ms 10ms 25% distribution " + name), sample_count, 1s);
    std::ranges::sort(arrivals, {}, &Arrival::delay);
    for (std::size_t i = 0; const int percent : {1, 25, 50, 75, 99}) {
      const double deviation = (arrivals[sample_count / 100 * percent].delay - 100ms) / 10.0ms;
      CHECK(std::abs(deviation - expected.at(i++)) < (percent == 99 ? 0.2 : 0.05));
    }
  }
}

TEST_CASE("as in the kernel, only a very high correlation ties one delay to the next") {
  const auto mean_step_ms = [](const char* words) {
    const auto arrivals = send(parse_link(words), sample_count, 1s);
    Duration sum{};
    for (std::size_t i = 1; i < arrivals.size(); ++i) {
      sum += std::chrono::abs(arrivals[i].delay - arrivals[i - 1].delay);
    }
    return sum / 1.0ms / sample_count;
  };
  // Two independent uniform values are a third of their range apart.
  CHECK(mean_step_ms("delay 100ms 15ms 75%") == near(10, 0.03));
  CHECK(mean_step_ms("delay 100ms 15ms 99.9%") < 3);
  CHECK(mean_step_ms("delay 100ms 15ms 100%") == 0);
}

TEST_CASE("a correlation changes the rates of corrupt, duplicate and reorder as it does for loss") {
  const double expected = sample_count * 5.0 / 72;
  const auto run = [](const char* words) { return send(parse_link(words), sample_count, 1ms); };
  CHECK(sample_count - run("corrupt 25% 50%").size() == near(expected, 0.06));
  CHECK(run("duplicate 25% 50%").size() - sample_count == near(expected, 0.06));
  CHECK(std::ranges::count(run("delay 9ms reorder 25% 50%"), 0ms, &Arrival::delay) ==
        near(expected, 0.06));
}

TEST_CASE("a corrupted datagram counts as dropped, but still uses the bandwidth") {
  LinkQueue queue{parse_link("corrupt 100% rate 80kbit"), 1, Time{}};
  queue.push(Time{}, numbered(1));
  queue.set_link(parse_link("rate 80kbit"), Time{});
  queue.push(Time{}, numbered(2));

  const QueuedDatagram delivered = queue.pop(Time::max()).value();
  CHECK(number_of(delivered) == 2);
  CHECK(delivered.due == Time{20ms});
  CHECK(queue.counts().dropped == 1);
  CHECK(queue.bytes_in_flight() == 0);
}

TEST_CASE("gap keeps reordered datagrams apart") {
  std::vector<int> reordered;
  for (const Arrival& arrival : send(parse_link("delay 50ms reorder 100% gap 5"), 16, 1ms)) {
    if (arrival.delay == 0ms) reordered.push_back(arrival.number);
  }
  CHECK(reordered == std::vector{4, 9, 14});

  // Four are delayed, and then it takes four tries on average.
  const auto arrivals = send(parse_link("delay 50ms reorder 25% gap 5"), sample_count, 1ms);
  CHECK(std::ranges::count(arrivals, 0ms, &Arrival::delay) == near(sample_count / 8.0, 0.04));
}

TEST_CASE("rate adds its overhead, and rounds up to whole cells") {
  CHECK(times_ms(send(parse_link("rate 8kbit 14"), 1, 0ms)) == Times{114});
  CHECK(times_ms(send(parse_link("rate 8kbit -4 48 5"), 1, 0ms)) == Times{2 * 53});
  CHECK(times_ms(send(parse_link("rate 8kbit 0 48 5"), 1, 0ms)) == Times{3 * 53});
}

TEST_CASE("a link's own seed changes what it loses, repeatably") {
  const auto delivered = [](const char* words) {
    return times_ms(send(parse_link(words), 64, 1ms));
  };
  CHECK(delivered("loss 50% seed 7") == delivered("loss 50% seed 7"));
  CHECK(delivered("loss 50% seed 7") != delivered("loss 50% seed 8"));
}

TEST_CASE("a link of the first release still gives the same deliveries for a seed") {
  const Link link = parse_link(
      "delay 30ms 20ms loss 10% loss gemodel 5% 30% duplicate 5% reorder 5% rate 1mbit limit 20");
  std::uint64_t hash = 0;
  for (const Arrival& arrival : send(link, 2000, 2ms)) {
    hash = mix_bits(hash + arrival.number + arrival.at.count());
  }
  CHECK(hash == 0x4232c869bfd00a9d);
}

TEST_CASE("duplicate sends the given share of datagrams twice") {
  CHECK(send(parse_link("duplicate 10%"), sample_count, 1ms).size() - sample_count ==
        near(sample_count * 0.1, 0.05));
}

TEST_CASE("reorder lets the given share of datagrams skip the delay") {
  const auto arrivals = send(parse_link("delay 50ms reorder 25%"), sample_count, 1ms);
  const auto at_once = std::ranges::count(arrivals, 0ms, &Arrival::delay);
  CHECK(at_once == near(sample_count * 0.25, 0.04));
  CHECK(std::ranges::count(arrivals, 50ms, &Arrival::delay) == sample_count - at_once);
}

TEST_CASE("rate counts the IP and UDP headers and comes on top of the delay") {
  CHECK(times_ms(send(parse_link("delay 5ms rate 64kbit"), 3, 0ms, 800)) == Times{105, 205, 305});
}

TEST_CASE("a rate keeps datagrams in order despite jitter") {
  const auto arrivals = send(parse_link("delay 75ms 20ms rate 10mbit"), 1000, 5ms);
  CHECK(std::ranges::is_sorted(arrivals, {}, &Arrival::number));
}

TEST_CASE("limit drops the newest and bounds the wait") {
  const auto arrivals = send(parse_link("rate 80kbit limit 5"), 1000, 1ms);
  CHECK(arrivals.size() == near(105, 0.02));
  CHECK(std::ranges::max(arrivals, {}, &Arrival::delay).delay == 50ms);
}

TEST_CASE("the counts tell what was sent and dropped") {
  LinkQueue queue{parse_link("delay 1s limit 3"), 1, Time{}};
  for (int number = 0; number < 5; ++number) queue.push(Time{}, numbered(number));
  CHECK(queue.counts().sent == 5);
  CHECK(queue.counts().dropped == 2);
  CHECK(queue.bytes_in_flight() == 3 * (100 - headers));
}

TEST_CASE("a trace lets 1500 bytes leave at each time and repeats") {
  const Link link = traced({10ms, 10ms, 30ms});
  CHECK(times_ms(send(link, 7, 0ms, 1500)) == Times{10, 10, 30, 40, 40, 60, 70});
  CHECK(times_ms(send(link, 5, 0ms, 1000)) == Times{10, 10, 10, 30, 40});
}

TEST_CASE("a trace's unused times are not saved up") {
  CHECK(times_ms(send(traced({10ms, 30ms}), 4, 45ms)) == Times{10, 60, 90, 150});
}

TEST_CASE("a link's delay and limit apply on top of a trace") {
  CHECK(times_ms(send(traced({10ms}, "delay 20ms limit 2"), 5, 0ms, 1500)) == Times{30, 40});
}

TEST_CASE("a link change does not affect datagrams in flight") {
  LinkQueue queue{parse_link("delay 50ms"), 1, Time{}};
  queue.push(Time{}, numbered(1));
  queue.set_link(parse_link("loss 100%"), Time{1ms});
  queue.push(Time{2ms}, numbered(2));

  CHECK_FALSE(queue.pop(Time{49ms}));
  CHECK(number_of(queue.pop(Time{50ms}).value()) == 1);
  CHECK_FALSE(queue.next_due());
}
