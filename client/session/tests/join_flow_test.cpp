// Trust in servers' keys, the use of passwords, and rejoining, against a scripted server.
#include "client/session/join_flow.hpp"

#include <doctest/doctest.h>

#include "net/testing/scratch_folder.hpp"

using namespace client;

namespace {

using Step = JoinFlow::Step;
using Cause = tickwire::Ending::Reason;

const std::string key_a = "aaaa-aaaa-aaaa-aaaa-aaaa-aaaa-aaaa-aaaa";
const std::string key_b = "bbbb-bbbb-bbbb-bbbb-bbbb-bbbb-bbbb-bbbb";

/// Answers an attempt as the library would.
struct ScriptedServer {
  /// Empty for protocol 1.
  std::string fingerprint = key_a;
  bool temporary_key = false;
  std::string password{};
  /// If set, ends each attempt that passes the client's own checks, after any proof.
  std::optional<Cause> failure{};
  bool running = true;
  int proofs = 0;

  std::optional<Cause> refusal(const ServerAccess& access) {
    if (!running) return Cause::no_answer;
    const bool proves = !password.empty() && !access.password.empty();
    if (fingerprint.empty()) {
      if (access.require_encryption || !access.fingerprint.empty()) return Cause::not_encrypted;
      if (proves && !access.allow_unencrypted_password) return Cause::unencrypted_password;
    } else if (!access.fingerprint.empty() && access.fingerprint != fingerprint) {
      return Cause::wrong_server_key;
    }

    proofs += proves ? 1 : 0;
    if (!password.empty() && !proves) return Cause::needs_password;
    if (failure) return failure;
    if (proves && access.password != password) return Cause::wrong_password;
    return std::nullopt;
  }
};

struct JoiningWindow {
  explicit JoiningWindow(ServerRequirements requirements = {})
      : flow{known, std::move(requirements)} {}

  /// Lets time pass, and returns the step that the flow has reached.
  Step run(double seconds = 10) {
    for (const double end = now + seconds; now < end; now += 0.5) {
      const auto attempt = flow.take_attempt(now);
      if (!attempt) continue;

      ++attempts;
      with_partner = attempt->with_partner;
      const tickwire::ServerSecurity security{
          .encrypted = !server.fingerprint.empty(),
          .fingerprint = server.fingerprint,
          .temporary_key = server.temporary_key,
          .password_unused = !attempt->server.password.empty() && server.password.empty()};
      if (const auto cause = server.refusal(attempt->server)) {
        flow.on_ended({"refused", *cause, security}, now);
      } else {
        flow.on_joined(security);
      }
    }
    return flow.step();
  }

  Step join(const std::string& password = "") {
    flow.join("Attic", password);
    return run();
  }
  Step accept() {
    flow.accept();
    return run();
  }
  Step submit(const std::string& password) {
    flow.submit_password(password);
    return run();
  }
  Step end_game(Cause cause, bool had_partner = false) {
    flow.on_ended({.reason = "it ended", .cause = cause, .had_partner = had_partner}, now);
    return run();
  }
  void join_and_leave(const std::string& password = "") {
    REQUIRE(join(password) == Step::playing);
    REQUIRE(end_game(Cause::left) == Step::idle);
  }
  [[nodiscard]] std::string stored_key() const {
    return KnownServers{folder.path}.fingerprint_of("attic:7777");
  }

  tickwire::testing::ScratchFolder folder;
  KnownServers known{folder.path};
  JoinFlow flow;
  ScriptedServer server;
  double now = 0;
  int attempts = 0;
  bool with_partner = false;
};

}  // namespace

TEST_CASE_FIXTURE(JoiningWindow, "a changed key is used only once the user trusts it") {
  join_and_leave();
  CHECK(stored_key() == key_a);
  CHECK(flow.warnings().empty());

  known.remember("cellar:7777", key_b);
  server = {.fingerprint = key_b};
  REQUIRE(join() == Step::key_changed);
  CHECK(flow.expected_fingerprint() == key_a);
  CHECK(flow.security().fingerprint == key_b);
  CHECK(flow.other_address() == "cellar:7777");
  flow.cancel();
  CHECK(run() == Step::idle);
  CHECK(stored_key() == key_a);

  REQUIRE(join() == Step::key_changed);
  CHECK(accept() == Step::playing);
  CHECK(stored_key() == key_b);
}

TEST_CASE_FIXTURE(JoiningWindow, "a temporary key is never remembered, and replaces no other") {
  server = {.fingerprint = key_b, .temporary_key = true};
  join_and_leave();
  CHECK(stored_key().empty());

  known.remember("attic:7777", key_a);
  REQUIRE(join() == Step::key_changed);
  CHECK(accept() == Step::playing);
  CHECK(stored_key() == key_a);
  CHECK(end_game(Cause::lost) == Step::key_changed);
}

TEST_CASE_FIXTURE(JoiningWindow, "a key that was accepted once cannot turn into a lasting one") {
  join_and_leave();
  server = {.fingerprint = key_b, .temporary_key = true};
  REQUIRE(join() == Step::key_changed);

  server.temporary_key = false;
  CHECK(accept() == Step::playing);
  CHECK(stored_key() == key_a);
}

TEST_CASE_FIXTURE(JoiningWindow, "a trusted key replaces the old one only after a join") {
  REQUIRE(join() == Step::playing);
  server = {.fingerprint = key_b, .password = "guess", .failure = Cause::full};
  REQUIRE(end_game(Cause::shutdown) == Step::key_changed);
  REQUIRE(accept() == Step::needs_password);

  // The attempts that follow do not ask about the key again.
  CHECK(submit("sesame") == Step::needs_password);
  CHECK(stored_key() == key_a);

  server.failure.reset();
  CHECK(submit("guess") == Step::playing);
  CHECK(stored_key() == key_b);
}

TEST_CASE_FIXTURE(JoiningWindow, "a known server with no encryption is refused until forgotten") {
  join_and_leave();
  server = {.fingerprint = ""};
  REQUIRE(join() == Step::encryption_lost);
  CHECK(stored_key() == key_a);

  CHECK(accept() == Step::playing);
  CHECK(stored_key().empty());
  CHECK(flow.warnings().at(0).c_str() == doctest::Contains("not private"));
}

TEST_CASE("the command line's demands cannot be overruled in the window") {
  JoiningWindow encrypted{{.encryption = true}};
  encrypted.server = {.fingerprint = ""};
  CHECK(encrypted.join() == Step::idle);

  JoiningWindow pinned{{.fingerprint = key_b}};
  pinned.known.remember("attic:7777", key_a);
  CHECK(pinned.join() == Step::idle);
  CHECK(pinned.flow.reason() == "refused");
  pinned.server = {.fingerprint = key_b};
  CHECK(pinned.join() == Step::playing);
  CHECK(pinned.stored_key() == key_b);
}

TEST_CASE_FIXTURE(JoiningWindow, "a password is proved over protocol 1 only after a question") {
  server = {.fingerprint = "", .password = "sesame"};
  REQUIRE(join("sesame") == Step::unencrypted_password);
  CHECK(server.proofs == 0);
  CHECK(accept() == Step::playing);

  // Such a server has no key to be recognised by.
  CHECK(end_game(Cause::shutdown) == Step::needs_password);
  CHECK(server.proofs == 1);

  // The answer does not outlast a game with encryption.
  server.fingerprint = key_a;
  REQUIRE(submit("sesame") == Step::playing);
  server.fingerprint = "";
  REQUIRE(end_game(Cause::lost) == Step::encryption_lost);
  REQUIRE(accept() == Step::needs_password);
  CHECK(submit("sesame") == Step::unencrypted_password);
}

TEST_CASE_FIXTURE(JoiningWindow, "a typed password goes only to the server that asked for it") {
  server = {.password = "sesame"};
  REQUIRE(join() == Step::needs_password);
  CHECK(flow.reason().empty());

  server = {.fingerprint = key_b, .password = "guess"};
  CHECK(submit("sesame") == Step::key_changed);
  CHECK(server.proofs == 0);
}

TEST_CASE_FIXTURE(JoiningWindow,
                  "the key that accepted a password gets it again, until it refuses") {
  SUBCASE("a lasting key") {}
  SUBCASE("a temporary key") {
    server.temporary_key = true;
  }
  server.password = "sesame";
  join_and_leave("sesame");
  CHECK(join() == Step::playing);
  CHECK(end_game(Cause::lost) == Step::playing);

  server.password = "barley";
  server.proofs = 0;
  CHECK(end_game(Cause::shutdown) == Step::needs_password);
  CHECK(server.proofs == 1);
  CHECK(flow.kept_password().empty());
}

TEST_CASE("another key gets one proof each time that the user submits the password") {
  for (const Cause failure : {Cause::lost, Cause::no_answer, Cause::shutdown, Cause::full,
                              Cause::needs_password, Cause::too_many_guesses, Cause::bad_server}) {
    for (const bool temporary : {false, true}) {
      JoiningWindow window;
      window.server = {.temporary_key = temporary, .password = "sesame"};
      REQUIRE(window.join("sesame") == Step::playing);

      window.server = {key_b, temporary, "guess", failure};
      if (window.end_game(Cause::shutdown) == Step::key_changed) window.accept();
      REQUIRE(window.flow.step() == Step::needs_password);
      CHECK(window.server.proofs == 0);

      window.submit(window.flow.kept_password());
      window.run(100);
      CHECK(window.server.proofs == 1);
    }
  }
}

TEST_CASE_FIXTURE(JoiningWindow, "the user is told if a server asks for no password") {
  SUBCASE("of one that was submitted") {
    REQUIRE(join("sesame") == Step::playing);
  }
  SUBCASE("of one that was kept") {
    server = {.temporary_key = true, .password = "sesame"};
    REQUIRE(join("sesame") == Step::playing);
    CHECK(flow.warnings().empty());
    server = {.fingerprint = key_b, .temporary_key = true};
    REQUIRE(end_game(Cause::shutdown) == Step::playing);
  }
  CHECK(flow.warnings().at(0).c_str() == doctest::Contains("asked for none"));
}

TEST_CASE_FIXTURE(JoiningWindow, "after a restart the window rejoins with the partner") {
  REQUIRE(join() == Step::playing);
  CHECK_FALSE(with_partner);
  server.running = false;
  CHECK(end_game(Cause::lost, true) == Step::rejoining);
  CHECK(flow.reason() == "the connection to the server was lost");

  SUBCASE("at once") {}
  SUBCASE("after ten minutes, only if the user wants to") {
    CHECK(run(580) == Step::rejoining);
    CHECK(run(600) == Step::rejoin_timed_out);
    CHECK(attempts == 302);
    CHECK(accept() == Step::rejoining);
  }
  server.running = true;
  CHECK(run() == Step::playing);
  CHECK(with_partner);
}

TEST_CASE_FIXTURE(JoiningWindow, "a server that ends each game at once is rejoined every 2 s") {
  flow.join("Attic");
  while (now < 10) {
    if (run(0.5) == Step::playing) flow.on_ended({.cause = Cause::shutdown}, now);
  }
  CHECK(attempts == 5);
}

TEST_CASE_FIXTURE(JoiningWindow, "a rejoin never drops encryption unasked") {
  server.temporary_key = true;
  REQUIRE(join() == Step::playing);
  server = {.fingerprint = ""};

  CHECK(end_game(Cause::lost) == Step::encryption_lost);
  CHECK(accept() == Step::playing);
}

TEST_CASE_FIXTURE(JoiningWindow, "a kick, a ban or a first attempt is not followed by another") {
  REQUIRE(join() == Step::playing);
  CHECK(end_game(Cause::kicked) == Step::idle);

  REQUIRE(join() == Step::playing);
  server.failure = Cause::refused;
  CHECK(end_game(Cause::shutdown) == Step::idle);

  server.running = false;
  CHECK(join() == Step::idle);
  CHECK(attempts == 4);
}

TEST_CASE_FIXTURE(JoiningWindow, "a spectator is still one after a password and a rejoin") {
  server.password = "sesame";
  flow.join("Attic", "", true);
  CHECK(run() == Step::needs_password);
  flow.submit_password("sesame");
  CHECK(run() == Step::playing);

  flow.on_ended({"stopped", Cause::shutdown}, now);
  CHECK(flow.take_attempt(now + 10).value().server.spectate);
}

TEST_CASE_FIXTURE(JoiningWindow, "a spectator is told that an old server has none, and not asked") {
  CHECK(join() == Step::playing);
  server.fingerprint.clear();

  flow.join("Attic", "", true);

  CHECK(run() == Step::idle);
  CHECK(flow.reason().c_str() == doctest::Contains("older version, which has no spectators"));
}
