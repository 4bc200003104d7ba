// A randomised test of command delivery under loss, duplication and reordering.
#include <doctest/doctest.h>

#include <deque>

#include "net/base/random.hpp"
#include "net/server/command_queue.hpp"
#include "net/testing/raw_peer.hpp"

using namespace tickwire;

namespace {

constexpr std::size_t input_words = 2;

/// Carries a client's batches to a server's queue. Reliable batches keep their order. Unreliable
/// copies are lost, duplicated and delivered in any order.
struct CommandLink {
  void make_command() {
    Command command{.number = std::ssize(made) + 1, .view_time = random.between(0, 5000)};
    for (auto& input : command.inputs) {
      for (std::size_t i = 0; i < input_words; ++i)
        input[i] = random.chance(0.5) ? 0 : random.next();
    }
    made.push_back(command);

    // The client's knowledge of the server's progress may be arbitrarily old.
    acknowledged = random.between(acknowledged, queue.next_expected() - 1);
    if (!random.chance(loss)) copies.push_back(batch_after(acknowledged));
    if (random.chance(0.2)) send_reliably();
  }

  void send_reliably() {
    if (sent < std::ssize(made)) reliable.push_back(batch_after(sent));
    sent = std::ssize(made);
  }

  [[nodiscard]] testing::Packet batch_after(CommandNumber number) const {
    return testing::pack<wire::Commands>(
        [&](auto batch) { write_commands(std::span{made}.subspan(number), input_words, batch); });
  }

  void deliver_some() {
    while (!copies.empty() && random.chance(0.45)) {
      std::swap(copies[random.between(0, std::ssize(copies) - 1)], copies.back());
      arrive(copies.back());
      if (random.chance(0.8)) copies.pop_back();
    }
    for (; !reliable.empty() && random.chance(0.3); reliable.pop_front()) arrive(reliable.front());
  }

  void arrive(const testing::Packet& packet) {
    std::vector<Command> fresh;
    unpack<wire::Commands>(packet, [&](auto batch) {
      read_commands(batch, input_words, queue.next_expected(), 0, fresh);
    });
    for (const Command& command : fresh) queue.push(command, 0);
  }

  void run_tick() {
    const CommandQueue::TickPlan plan = queue.plan_tick();
    skipped += plan.skipped;
    for (const QueuedCommand& queued : plan.apply) applied.push_back(queued.command);
  }

  Random random;
  double loss = static_cast<double>(random.between(0, 100)) / 100;

  std::vector<Command> made;
  CommandNumber acknowledged = 0;
  CommandNumber sent = 0;
  std::deque<testing::Packet> reliable;
  std::vector<testing::Packet> copies;

  CommandQueue queue{TickRate{60}};
  std::vector<Command> applied;
  int skipped = 0;
};

}  // namespace

TEST_CASE("in whatever order batches arrive, each command is applied once, in order and whole") {
  for (std::uint64_t seed = 1; seed <= 200; ++seed) {
    CAPTURE(seed);
    CommandLink link{Random{seed}};
    // No more commands than the token bucket holds, so none may be skipped.
    for (int tick = 0; tick < 60; ++tick) {
      link.make_command();
      link.deliver_some();
      link.run_tick();
    }
    link.send_reliably();
    while (!link.reliable.empty() || !link.copies.empty() || link.queue.depth() > 0) {
      link.deliver_some();
      link.run_tick();
    }

    CHECK(link.skipped == 0);
    CHECK((link.applied == link.made));
  }
}
