// Measures a real server's tick times with 1,000 walking bots, during saves and between them.
#include <fmt/format.h>
#include <sched.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <csignal>
#include <filesystem>
#include <string>
#include <vector>

#include "cli/program.hpp"
#include "server/save/save.hpp"
#include "world/rules/rules.hpp"

namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;
using Milliseconds = std::chrono::duration<double, std::milli>;
namespace fs = std::filesystem;

constexpr int players = 1000;
constexpr int saves = 20;
// Shorter than Save's own 2 s interval, so that every write is one that this benchmark requested.
constexpr auto save_interval = 1500ms;
constexpr Milliseconds tick_length = Milliseconds{1s} / cubes::Cubes::tick_rate;

// Without pinning, Linux wakes the server on the core that the bots keep busy. Threads and
// processes started later inherit the pinning, so the save's writer shares the tick thread's core.
void pin_to_core(int core) {
  cpu_set_t cores{};
  CPU_SET(core, &cores);
  if (sched_setaffinity(0, sizeof cores, &cores) != 0) throw tickwire::Error{"needs cores 0 and 1"};
}

class BotsProcess {
 public:
  /// The bots store their key in `folder`.
  BotsProcess(const fs::path& folder, const tickwire::Address& server) {
    std::string shell = "sh";
    std::string flag = "-c";
    std::string command =
        fmt::format("exec \"$0\" --connect {} --count {} --name walker --behaviour walk >/dev/null",
                    to_string(server), players);
    std::string program = TICKWIRE_BOTS;
    std::string config = "XDG_CONFIG_HOME=" + folder.string();

    const std::vector<char*> arguments{shell.data(), flag.data(), command.data(), program.data(),
                                       nullptr};
    const std::vector<char*> environment{config.data(), nullptr};
    if (posix_spawnp(&process_, "sh", nullptr, nullptr, arguments.data(), environment.data()) !=
        0) {
      throw tickwire::Error{"cannot start the bots"};
    }
  }
  ~BotsProcess() {
    kill(process_, SIGKILL);
    waitpid(process_, nullptr, 0);
  }

 private:
  pid_t process_ = 0;
};

// In a crowd the snapshots would take most of each tick, and hide what saving costs.
void spread_out(cubes::World& world) {
  constexpr int columns = 32;
  constexpr cubes::Fixed spacing = cubes::max_size / columns * cubes::tile_side;

  int number = 0;
  for (const tickwire::Seat seat : world.seats()) {
    cubes::Player& player = world.player(seat.id);
    player.at = {number % columns * spacing + spacing / 2, cubes::max_height * cubes::level_height,
                 number / columns * spacing + spacing / 2};
    ++player.warp;
    ++number;
  }
}

void print(std::string_view what, std::vector<Milliseconds> times) {
  std::ranges::sort(times);
  const auto late = times.end() - std::ranges::upper_bound(times, tick_length);
  fmt::print("{:<20}{:>5} times, median {:.2f} ms, longest {:.2f} ms, {} over a tick\n", what,
             times.size(), times.at(times.size() / 2).count(), times.back().count(), late);
}

void measure(const fs::path& folder) {
  bool saving = false;
  hosting::Save save{folder / "world.db", [&](std::string_view line) {
                       if (!line.starts_with("saved to")) throw tickwire::Error{std::string{line}};
                       saving = false;
                     }};
  cubes::CubeRules rules{
      {.mode = cubes::Mode::sandbox, .size = cubes::max_size}, nullptr, save.take_contents()};
  tickwire::Server<cubes::Cubes> server{
      rules, {.bind = tickwire::parse_bind_address("127.0.0.1"), .max_players = players}};
  pin_to_core(1);
  const BotsProcess bots{folder, server.address()};
  pin_to_core(0);

  Milliseconds save_update_time{};
  const auto tick = [&] {
    if (cli::stop_requested()) throw tickwire::Error{"interrupted"};
    Clock::time_point start;
    for (const tickwire::Tick last = server.world().tick(); server.world().tick() == last;) {
      server.wait();
      start = Clock::now();
      server.update();
    }
    const Clock::time_point updated = Clock::now();
    save.update(rules);
    save_update_time = Clock::now() - updated;
    return Milliseconds{Clock::now() - start};
  };

  for (const auto end = Clock::now() + 60s; server.stats().players < players; tick()) {
    if (Clock::now() > end) throw tickwire::Error{"not all bots have joined"};
  }
  spread_out(server.world());
  for (const auto end = Clock::now() + 4s; Clock::now() < end;) tick();
  save.finish(rules);

  std::vector<Milliseconds> copies;
  std::vector<Milliseconds> during;
  std::vector<Milliseconds> between;
  const std::uint64_t dropped = server.stats().dropped_ticks;
  for (int count = 0; count < saves; ++count) {
    const auto next = Clock::now() + save_interval;
    saving = true;
    save.save_now();
    during.push_back(tick());
    copies.push_back(save_update_time);
    while (saving) during.push_back(tick());
    while (Clock::now() < next) between.push_back(tick());
  }

  print("copy on the tick", copies);
  print("ticks during a save", during);
  print("other ticks", between);
  fmt::print("{} players, {} ticks dropped\n", server.stats().players,
             server.stats().dropped_ticks - dropped);
}

}  // namespace

int main() {
  return cli::run("save-bench", [] {
    cli::catch_stop_signals();
    // Use the build folder, because the system's temporary folder may be in memory.
    const fs::path folder = fs::path{TICKWIRE_BOTS}.parent_path().parent_path() / "save-bench";
    fs::remove_all(folder);
    fs::create_directory(folder);
    measure(folder);
    return 0;
  });
}
