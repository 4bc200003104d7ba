#include "cli/async_log.hpp"

#include <doctest/doctest.h>
#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <sstream>
#include <string>

#include "server/game_log.hpp"

namespace {

class Pipe {
 public:
  Pipe() {
#ifdef _WIN32
    REQUIRE(_pipe(ends_.data(), 65536, _O_BINARY) == 0);
#else
    std::signal(SIGPIPE, SIG_IGN);
    REQUIRE(pipe(ends_.data()) == 0);
#endif
  }
  // The write end stays open, because a log's detached writer thread may still be using it.
  ~Pipe() { close(ends_[0]); }

  [[nodiscard]] int input() const { return ends_[1]; }

  [[nodiscard]] std::string read_until(std::string_view ending) const {
    std::string text;
    std::array<char, 65536> buffer{};
    while (!text.ends_with(ending)) {
      const ssize_t size = read(ends_[0], buffer.data(), buffer.size());
      REQUIRE(size > 0);
      text.append(buffer.data(), static_cast<std::size_t>(size));
    }
    return text;
  }

 private:
  std::array<int, 2> ends_{};
};

constexpr std::size_t timestamp_size = std::string_view{"2030-01-31 23:59:59 "}.size();
constexpr int flood_lines = 40'000;

void flood(cli::AsyncLog& log) {
  for (int line = 0; line < flood_lines; ++line) {
    log.write(std::to_string(line) + " " + std::string(100, 'x'));
  }
}

}  // namespace

TEST_CASE("a line reaches a pipe at once and unchanged") {
  const Pipe pipe;
  cli::AsyncLog log{pipe.input()};

  log.write("Zoë: 100%s {} sure");

  CHECK(pipe.read_until("\n").substr(timestamp_size) == "Zoë: 100%s {} sure\n");
}

TEST_CASE("a slow reader is told how many lines were dropped, and where") {
  const Pipe pipe;
  SUBCASE("blocking pipe") {}
#ifndef _WIN32
  SUBCASE("non-blocking pipe") {
    REQUIRE(fcntl(pipe.input(), F_SETFL, O_NONBLOCK) == 0);
  }
#endif
  cli::AsyncLog log{pipe.input()};

  flood(log);

  int next = 0;
  int missing = 0;
  while (next < flood_lines) {
    std::istringstream lines{pipe.read_until("\n")};
    for (std::string line; std::getline(lines, line);) {
      const int number = std::stoi(line.substr(timestamp_size));
      if (line.ends_with("not being read")) {
        missing += number;
        next += number;
      } else {
        REQUIRE(number == next++);
      }
    }
  }
  CHECK(next == flood_lines);
  CHECK(missing > 0);

  log.write("and on it goes");
  CHECK(pipe.read_until("\n").substr(timestamp_size) == "and on it goes\n");
}

TEST_CASE("the last lines are written before the log closes") {
  const Pipe pipe;
  cli::AsyncLog{pipe.input()}.write("goodbye");
  close(pipe.input());

  CHECK(pipe.read_until("\n").ends_with(" goodbye\n"));
}

TEST_CASE("a log that nobody reads still closes") {
  const Pipe pipe;
  {
    cli::AsyncLog log{pipe.input()};
    flood(log);
  }

  CHECK(pipe.read_until("\n").substr(timestamp_size, 2) == "0 ");
}

TEST_CASE("a player's name cannot make chat look like a server message") {
  const Pipe pipe;
  hosting::GameLog log{pipe.input()};

  log.said("cannot save to world.db", "the disk is full");

  CHECK(pipe.read_until("\n").substr(timestamp_size) ==
        "[chat] cannot save to world.db: the disk is full\n");
}

TEST_CASE("overload is logged when it begins and ends, not each time the rate changes") {
  const Pipe pipe;
  hosting::GameLog log{pipe.input()};

  for (tickwire::Tick second = 1; second <= 15; ++second) {
    const int rate = second < 3 || second > 8 ? 30 : 25 - static_cast<int>(second);
    log.check_stats({.tick = second * 60, .players = 900, .snapshots_per_second = rate});
  }

  const std::string text = pipe.read_until("no longer overloaded: 30 snapshots a second\n");
  CHECK(
      text.substr(timestamp_size).starts_with("overloaded: 900 players get 22 snapshots a second"));
  CHECK(std::ranges::count(text, '\n') == 2);
}

TEST_CASE("a flood of joins and chat makes a few lines a second, and the rest are counted") {
  const Pipe pipe;
  hosting::GameLog log{pipe.input()};
  log.set_client_limit(64);

  for (tickwire::Tick second = 1; second <= 60; ++second) {
    for (int i = 0; i < 500; ++i) {
      log.joined("Pest", {});
      log.said("Pest", "hi");
      log.left("Pest", tickwire::Departure::left);
    }
    log.check_stats({.tick = second * 60, .snapshots_per_second = 30});
  }
  log.stopped({});

  int written = 0;
  int counted = 0;
  int notices = 0;
  std::istringstream lines{pipe.read_until("lost to stalls\n")};
  for (std::string line; std::getline(lines, line);) {
    if (line.find("Pest") != std::string::npos) ++written;
    if (line.find("too many to log") == std::string::npos) continue;
    ++notices;
    counted += std::stoi(line.substr(line.rfind(':') + 1));
    counted += std::stoi(line.substr(line.rfind(',') + 1));
  }
  CHECK(written == 2 * (328 + 59 * 2));
  CHECK(written + counted == 60 * 1500);
  CHECK(notices == 7);
}
