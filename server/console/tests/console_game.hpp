// A test fixture: a game in virtual time with a console, wired as GameServer wires it.
#pragma once

#include "server/console/console.hpp"
#include "world/testing/test_game.hpp"

namespace hosting {

using namespace cubes;
using namespace cubes::testing;
using doctest::Contains;
using tickwire::ClientState;

struct ConsoleGame : TestGame {
  explicit ConsoleGame(const TestGameOptions& options = {}) : TestGame{options} {}

  /// Runs the game, with the commands that admins send, and advances the host's clock.
  void serve(tickwire::Duration length = 300ms) {
    match.run(length, [&] { console.run_remote_command(); });
    admin.set_time(admin.time() + std::chrono::floor<std::chrono::seconds>(length));
  }

  /// Types a command that must succeed, and returns the reply.
  doctest::String type(const std::string& line) {
    const CommandResult result = console.execute(line);
    REQUIRE_MESSAGE(!result.failed, result.text);
    serve();
    return result.text.c_str();
  }

  /// Types a command that must fail, and returns the reply.
  doctest::String refusal(const std::string& line) {
    const CommandResult result = console.execute(line);
    CHECK_MESSAGE(result.failed, line);
    return result.text.c_str();
  }

  /// Sends a chat line, and returns the notices that the client gets back, one on each line.
  doctest::String ask(Guest& guest, const std::string& text) {
    guest.heard.clear();
    REQUIRE(guest.client.send({text}));
    serve(2s);
    std::string notices;
    for (const std::string& line : chat_lines(guest, ChatChannel::notice)) notices += line + '\n';
    return notices.c_str();
  }

  Guest& connect(const std::string& name, const tickwire::ClientOptions& options) {
    Guest& guest = match.connect_from(match.network.add_machine(), options, Hello{name});
    serve();
    return guest;
  }

  Lines logged;
  /// What `status` and `players` show.
  GameStats stats;
  Save::DoneCallback finish_save;
  Console console{rules,
                  {.game_stats = [this] { return stats; },
                   .save = [this](Save::DoneCallback done) { finish_save = std::move(done); },
                   .log = [this](std::string_view line) { logged.emplace_back(line); }}};
};

inline doctest::String ending_of(const Guest& guest) {
  return guest.client.state() == ClientState::ended ? guest.client.ending().text.c_str() : "";
}

inline bool plays(const Guest& guest) {
  return guest.client.state() == ClientState::playing;
}

}  // namespace hosting
