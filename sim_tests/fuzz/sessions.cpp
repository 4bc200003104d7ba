// The fuzz targets for the server and the client. Their seeds are recordings of real sessions.
#include <functional>

#include "sim_tests/fuzz/harness.hpp"
#include "sim_tests/fuzz/targets.hpp"

namespace fuzz {
namespace {

/// Relays packets between a real server and a real client, and records them as two scripts.
class SessionRecorder {
 public:
  explicit SessionRecorder(std::uint8_t bits)
      : to_server{bits}, to_client{bits}, server_{bits}, client_{bits} {
    connect();
    run_until([&] { return client().seats() > 0; });
  }

  tickwire::Client<cubes::Cubes>& client() { return client_.client(); }

  /// Runs without relaying, so that both ENet handshakes finish before the challenge is forwarded.
  void connect() {
    for (int tick = 0; tick < 8; ++tick) play_both({FuzzStep::Kind::tick});
  }

  void run(int ticks) {
    run_until([&] { return ticks-- == 0; });
  }

  void run_until(const std::function<bool()>& done) {
    constexpr int max_ticks = 600;
    for (int tick = 0; !done(); ++tick) {
      if (tick == max_ticks) {
        throw std::logic_error{"a recorded session is stuck: " + client().ending().text};
      }
      for (const FuzzStep& step : client_.take_sent()) play(server_, to_server, step);
      for (const FuzzStep& step : server_.take_sent()) play(client_, to_client, step);
      play_both({FuzzStep::Kind::tick});
    }
  }

  void type(const char* text) { play(client_, to_client, {FuzzStep::Kind::user, text}); }
  void toggle_partner() { type(""); }

  void play_both(const FuzzStep& step) {
    play(server_, to_server, step);
    play(client_, to_client, step);
  }

  FuzzScript to_server;
  FuzzScript to_client;

 private:
  static void play(SessionHarness& harness, FuzzScript& script, const FuzzStep& step) {
    harness.play(step);
    script.steps.push_back(step);
  }

  ServerHarness server_;
  ClientHarness client_;
};

void play_one_seat(SessionRecorder& session) {
  session.type("hello, Zoë");
  session.run(8);
}

void play_two_seats(SessionRecorder& session) {
  session.toggle_partner();
  session.run_until([&] { return session.client().seats() == 2; });
  for (const char* line : {"/w Ada psst", "/party join red", "/p go", "/s hi", "/who"}) {
    session.type(line);
  }
  session.run(4);
  session.toggle_partner();
  session.run(4);
}

void resume(SessionRecorder& session) {
  session.play_both({FuzzStep::Kind::drop});
  session.type("still here");
  // After two seconds of silence the client reconnects.
  session.play_both({FuzzStep::Kind::pause, ".."});
  session.connect();
  session.run_until([&] { return session.client().stats().resumes > 0; });
  session.run(4);
}

Seeds record(FuzzScript SessionRecorder::* direction) {
  const auto record_one = [&](std::uint8_t bits, void (*play)(SessionRecorder&)) {
    SessionRecorder session{bits};
    play(session);
    return write_script(session.*direction);
  };
  return {record_one(0, play_one_seat),
          record_one(setup::coop | setup::locked, play_one_seat),
          record_one(setup::coop | setup::encrypted, play_two_seats),
          record_one(setup::ball, play_two_seats),
          record_one(0, resume),
          record_one(setup::encrypted, resume),
          record_one(setup::crowded, play_one_seat)};
}

template <typename Harness>
bool feed(std::string_view input) {
  const FuzzScript script = read_script(input);
  Harness harness{script.setup};
  for (const FuzzStep& step : script.steps) harness.play(step);
  return harness.finish();
}

}  // namespace

bool feed_server(std::string_view input) {
  return feed<ServerHarness>(input);
}

bool feed_client(std::string_view input) {
  return feed<ClientHarness>(input);
}

Seeds server_seeds() {
  return record(&SessionRecorder::to_server);
}

Seeds client_seeds() {
  return record(&SessionRecorder::to_client);
}

}  // namespace fuzz
