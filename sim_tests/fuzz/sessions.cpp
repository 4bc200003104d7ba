// The targets for a session's two directions. Their seeds are recordings of real sessions.
#include <functional>

#include "sim_tests/fuzz/harness.hpp"
#include "sim_tests/fuzz/targets.hpp"

namespace fuzz {
namespace {

/// Carries each real end's packets to the other, and writes them down.
class Recording {
 public:
  explicit Recording(std::uint8_t bits)
      : to_server{bits}, to_client{bits}, server_{bits}, client_{bits} {
    connect();
    run_until([&] { return client().seats() > 0; });
  }

  tickwire::Client<cubes::Cubes>& client() { return client_.client(); }

  /// Holds the server's challenge back while both of ENet's handshakes end.
  void connect() {
    for (int tick = 0; tick < 6; ++tick) play_both({Step::Kind::tick});
  }

  void run(int ticks) {
    run_until([&] { return ticks-- == 0; });
  }

  void run_until(const std::function<bool()>& done) {
    constexpr int most_ticks = 600;
    for (int tick = 0; !done(); ++tick) {
      if (tick == most_ticks) {
        throw std::logic_error{"a recorded session is stuck: " + client().ending().text};
      }
      for (const Step& step : client_.take_heard()) play(server_, to_server, step);
      for (const Step& step : server_.take_heard()) play(client_, to_client, step);
      play_both({Step::Kind::tick});
    }
  }

  void type(const char* text) { play(client_, to_client, {Step::Kind::user, text}); }
  void switch_partner() { type(""); }

  void play_both(const Step& step) {
    play(server_, to_server, step);
    play(client_, to_client, step);
  }

  Script to_server;
  Script to_client;

 private:
  static void play(End& end, Script& script, const Step& step) {
    end.play(step);
    script.steps.push_back(step);
  }

  ServerEnd server_;
  ClientEnd client_;
};

void play_alone(Recording& session) {
  session.type("hello, Zoë");
  session.run(8);
}

void play_as_two(Recording& session) {
  session.switch_partner();
  session.run_until([&] { return session.client().seats() == 2; });
  for (const char* line : {"/w Ada psst", "/party join red", "/p go", "/s hi", "/who"}) {
    session.type(line);
  }
  session.run(4);
  session.switch_partner();
  session.run(4);
}

void resume(Recording& session) {
  session.play_both({Step::Kind::drop});
  session.type("still here");
  // After two seconds of silence the client dials again.
  session.play_both({Step::Kind::pause, ".."});
  session.connect();
  session.run_until([&] { return session.client().stats().resumes > 0; });
  session.run(4);
}

Seeds record(Script Recording::* direction) {
  const auto story = [&](std::uint8_t bits, void (*play)(Recording&)) {
    Recording session{bits};
    play(session);
    return write_script(session.*direction);
  };
  return {story(0, play_alone), story(setting::coop | setting::locked, play_alone),
          story(setting::coop, play_as_two), story(0, resume), story(setting::crowded, play_alone)};
}

template <typename RealEnd>
bool feed(std::string_view input) {
  const Script script = read_script(input);
  RealEnd end{script.setting};
  for (const Step& step : script.steps) end.play(step);
  return end.finish();
}

}  // namespace

bool feed_server(std::string_view input) {
  return feed<ServerEnd>(input);
}

bool feed_client(std::string_view input) {
  return feed<ClientEnd>(input);
}

Seeds server_seeds() {
  return record(&Recording::to_server);
}

Seeds client_seeds() {
  return record(&Recording::to_client);
}

}  // namespace fuzz
