#include "sim_tests/fuzz/harness.hpp"

#include <utility>

#include "sim_tests/fuzz/targets.hpp"
#include "world/shared/aim.hpp"
#include "world/shared/text.hpp"

namespace fuzz {
namespace {

using namespace std::chrono_literals;
using namespace tickwire;
using cubes::Cubes;

constexpr Duration tick_length = Duration{1s} / Cubes::tick_rate + 1ns;
// Long enough for the effects of the last step to reach the other side.
constexpr int settling_ticks = 6;

std::string password(std::uint8_t bits) {
  return (bits & setup::locked) != 0 ? "open sesame" : "";
}

Protocol protocol_of(std::uint8_t bits) {
  return (bits & setup::encrypted) != 0 ? Protocol::encrypted : Protocol::plain;
}

ClientOptions client_options(const Address& server, std::uint8_t bits) {
  ClientOptions options{.server = {server}, .password = password(bits)};
  if ((bits & setup::locked) != 0) options.key = SecretKey{{1}};
  if ((bits & setup::encrypted) == 0) options.encryption = Encryption::off;
  return options;
}

cubes::Mode mode_of(std::uint8_t bits) {
  if ((bits & setup::ball) != 0) return cubes::Mode::ball;
  return (bits & setup::coop) != 0 ? cubes::Mode::coop : cubes::Mode::sandbox;
}

}  // namespace

void SessionHarness::play(const FuzzStep& step) {
  using enum FuzzStep::Kind;
  testing::RawPeer& peer = fake_peer();
  const Bytes bytes = std::as_bytes(std::span{step.bytes});
  const auto send = [&](Channel channel, const testing::Packet& packet) {
    const auto max_bytes = channel == Channel::reliable ? max_reliable_bytes
                                                        : max_unreliable_bytes(Protocol::encrypted);
    if (peer.connected && !peer.closed && packet.size() <= max_bytes) peer.send(channel, packet);
  };

  switch (step.kind) {
    case reliable_words:
      return send(Channel::reliable, packed(step.bytes));
    case unreliable_words:
      return send(Channel::unreliable, packed(step.bytes));
    case reliable_bytes:
      return send(Channel::reliable, {bytes.begin(), bytes.end()});
    case unreliable_bytes:
      return send(Channel::unreliable, {bytes.begin(), bytes.end()});
    case datagram:
      if (!peer.connected || peer.closed) return;
      return peer.socket->send({.remote = peer.transport->address(peer.peer)}, bytes);
    case tick:
      return this->tick();
    case pause:
      for (std::size_t i = 0; i < bytes.size() && pause_seconds_left_ > 0; ++i) {
        --pause_seconds_left_;
        for (int count = 0; count < Cubes::tick_rate; ++count) this->tick();
      }
      return;
    case user:
      return type(step.bytes);
    case drop:
      return this->drop();
  }
}

std::vector<FuzzStep> SessionHarness::take_sent() {
  std::vector<FuzzStep> steps;
  for (const testing::Packet& packet : std::exchange(fake_peer().reliable, {})) {
    steps.push_back({FuzzStep::Kind::reliable_words, unpacked(packet)});
  }
  for (const testing::Packet& packet : std::exchange(fake_peer().unreliable, {})) {
    steps.push_back({FuzzStep::Kind::unreliable_words, unpacked(packet)});
  }
  return steps;
}

ServerHarness::ServerHarness(std::uint8_t bits)
    : protocol_{protocol_of(bits)},
      rules_{{.mode = mode_of(bits), .size = cubes::min_size}},
      match_{rules_, {.server = {.max_players = 4, .password = password(bits)}}},
      // The honest client has a key, because libFuzzer can learn its token from comparisons.
      honest_{match_.network.add_machine(),
              {.server = {match_.address()}, .password = password(bits), .key = SecretKey{{2}}},
              {"Ada"}} {
  drop();
  for (int i = 0; (bits & setup::crowded) != 0 && i < 130; ++i) {
    pickups_.push_back(*match_.world().spawn(
        {.at = {200 * i, 100 * i % 7000, 210 * i}, .kind = cubes::Kind::heart, .colour = 1}));
  }
}

bool ServerHarness::finish() {
  const std::uint64_t snapshots = honest_.client.stats().snapshots;
  const auto served = [&] { return honest_.client.stats().snapshots > snapshots + 1; };
  for (int i = 0; i < Cubes::tick_rate && (i < settling_ticks || !served()); ++i) tick();

  check_invariant(honest_.client.state() == ClientState::playing,
                  "the honest client stays connected");
  check_invariant(served(), "the honest client gets snapshots");
  return match_.world().seats().size() > 1;
}

void ServerHarness::tick() {
  if (!pickups_.empty()) {
    match_.world().despawn(pickups_.back());
    pickups_.pop_back();
  }
  peer_->update();
  honest_.update();
  match_.network.advance_to(match_.network.now() + tick_length);
  match_.server.update();
}

void ServerHarness::drop() {
  peer_ =
      std::make_unique<testing::RawPeer>(match_.network.add_machine(), match_.address(), protocol_);
}

ClientHarness::ClientHarness(std::uint8_t bits)
    : peer_{network_.add_machine(), protocol_of(bits)},
      guest_{network_.add_machine(),
             client_options(peer_.machine.address(default_port), bits),
             {"Bo"}} {
  guest_.held[0] = {.heading = 9000, .aim = 9000, .walk = true, .shoot = true, .dig = true};
  guest_.held[1] = {.walk = true, .run = true, .jump = true, .swing = true, .raise = true};
}

bool ClientHarness::finish() {
  for (int i = 0; i < settling_ticks; ++i) tick();

  const std::string& reason = client().ending().text;
  check_invariant(client().state() != ClientState::ended || !reason.empty(),
                  "a session that ended has a reason");
  check_invariant(reason.find_first_of("\n\r\x1b") == reason.npos, "a reason is one plain line");
  return client().state() == ClientState::playing;
}

void ClientHarness::tick() {
  peer_.update();
  network_.advance_to(network_.now() + tick_length);
  guest_.update();
  render_frame();
}

void ClientHarness::type(std::string_view text) {
  const int seats = client().seats();
  if (seats == 0) return;
  if (!text.empty()) {
    client().send({std::string{text.substr(0, cubes::max_line_bytes)}, seats - 1});
  } else if (seats == 1) {
    client().add_partner({"Cy"});
  } else {
    client().drop_partner();
  }
}

void ClientHarness::drop() {
  if (std::exchange(peer_.connected, false) && !peer_.closed) peer_.transport->forget(peer_.peer);
  peer_.closed = false;
  take_sent();
}

// Makes the calls that tickwire-client makes for each frame.
void ClientHarness::render_frame() {
  for (const cubes::Message& message : std::exchange(guest_.heard, {})) {
    roster_.apply(message);
    for (const cubes::Line& line : message.lines) {
      const std::string text = to_string(line);
      check_invariant(cubes::is_utf8(text) && text.find_first_of("\n\r\x1b") == text.npos,
                      "a chat line is one line of UTF-8");
    }
  }

  const std::vector<cubes::Sighting> others = client().entities();
  for (int seat = 0; seat < client().seats(); ++seat) {
    const cubes::Sighting self{client().id(seat), client().body(seat)};
    const cubes::Ground ground{client().level(), self.entity.land};
    trace_shot(ground, self, others, client().status().mode());
    trace_swing(ground, self, others, client().status().mode());
  }
}

}  // namespace fuzz
