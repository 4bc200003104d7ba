#include "net/blobs/blob_receiver.hpp"
#include "net/blobs/blob_sender.hpp"
#include "net/testing/dot_match.hpp"
#include "net/testing/raw_peer.hpp"

namespace {

std::shared_ptr<const Blob> random_blob(std::size_t size, std::string name = "level") {
  std::minstd_rand random{static_cast<unsigned>(size + 1)};
  std::vector<std::byte> bytes(size);
  for (std::byte& byte : bytes) byte = static_cast<std::byte>(random() >> 8);
  return std::make_shared<const Blob>(Blob{std::move(name), std::move(bytes)});
}

bool same(const std::optional<Blob>& received, const Blob& sent) {
  return received && received->name == sent.name && received->bytes == sent.bytes;
}

/// What a player notices, while walking and chatting among 30 moving entities.
struct Play {
  Duration transfer{};
  std::vector<Duration> message_delays;
  double snapshots_per_second = 0;
  double stalled_percent = 0;
  std::uint64_t corrections = 0;
};

/// Plays until a blob of `size` has arrived, or with no blob for `length`.
Play play(const std::string& link, std::uint64_t seed, std::size_t size, Duration length) {
  DotMatch match{{.link = link, .seed = seed}};
  Guest& guest = match.join();
  guest.controls = wander(1);
  std::vector<EntityId> others(30);
  for (EntityId& id : others) id = *match.world().spawn({home, home});
  match.rules.each_tick = [&](World<Dots>& world) {
    const auto x = static_cast<std::int16_t>(home + world.tick() % 200);
    for (const EntityId id : others) world.set(id, {x, home});
  };
  match.run(10s);

  const auto blob = random_blob(size);
  if (size > 0) REQUIRE(match.world().send_blob(match.client_id(guest), blob));
  const Duration start = match.network.now();
  const std::uint64_t snapshots = guest.client.stats().snapshots;
  Play play;
  int frames = 0;
  int stalled = 0;
  std::optional<Blob> received;
  match.run_until(length, [&] {
    play.transfer = match.network.now() - start;
    if (play.transfer % 100ms == 0ms) match.world().broadcast({"a line of chat"});
    for (std::size_t heard = play.message_delays.size(); heard < guest.heard.size(); ++heard) {
      play.message_delays.push_back(play.transfer - static_cast<int>(heard + 1) * 100ms);
    }
    if (play.transfer % 16ms == 0ms) {
      ++frames;
      stalled += inspect(guest.client).interpolation_stats().stalled_at.empty() ? 0 : 1;
    }
    return (received = guest.client.receive_blob()).has_value();
  });

  CHECK(same(received, *blob) == (size > 0));
  play.snapshots_per_second =
      (guest.client.stats().snapshots - snapshots) / in_seconds(play.transfer);
  play.stalled_percent = 100.0 * stalled / frames;
  play.corrections = guest.client.stats().corrections;
  return play;
}

Duration percentile(std::vector<Duration> delays, std::size_t percent) {
  std::ranges::sort(delays);
  return delays.at((delays.size() - 1) * percent / 100);
}

void deliver(BlobReceiver& receiver, std::uint32_t size, std::uint32_t index, unsigned data_bytes) {
  const auto packet = testing::pack<wire::BlobChunk>([&](auto chunk) {
    chunk.setBlob(1);
    chunk.setBlobBytes(size);
    chunk.setIndex(index);
    chunk.initData(data_bytes);
  });
  unpack<wire::BlobChunk>(packet, [&](auto chunk) { receiver.on_chunk(chunk, {}); });
}

}  // namespace

TEST_CASE("5 MB arrives within 2 s on a LAN") {
  CHECK(play("lan", 1, 5 << 20, 2s).transfer < 2s);
}

TEST_CASE("1 MB arrives within 20 s on a bad link, and play goes on as before") {
  for (const char* link : {"bad", "bad rate 2mbit"}) {
    CAPTURE(link);
    double stalled_percent = 0;
    std::vector<Duration> delays_with;
    std::vector<Duration> delays_without;
    for (std::uint64_t seed = 1; seed <= 10; ++seed) {
      CAPTURE(seed);
      const Play with = play(link, seed, 1 << 20, 20s);
      CHECK(with.snapshots_per_second >= 24);
      stalled_percent += with.stalled_percent / 10;
      CHECK(with.corrections == 0);
      std::ranges::copy(with.message_delays, std::back_inserter(delays_with));
      std::ranges::copy(play(link, seed, 0, 10s).message_delays,
                        std::back_inserter(delays_without));
    }

    CHECK(stalled_percent <= 1);
    CHECK(percentile(delays_with, 50) <= percentile(delays_without, 50) + 50ms);
    CHECK(percentile(delays_with, 99) <= percentile(delays_without, 99) + 200ms);
  }
}

TEST_CASE("blobs of any size arrive whole and in order, and wait until the game takes each") {
  DotMatch match{{.link = "delay 20ms 15ms loss 20% duplicate 10%"}};
  Guest& guest = match.join();
  std::vector<std::shared_ptr<const Blob>> blobs;
  std::size_t total = 0;
  for (const std::size_t size :
       {std::size_t{0}, std::size_t{1}, chunk_bytes, 9 * chunk_bytes + 1}) {
    blobs.push_back(random_blob(size, std::string(size % 256, 'n')));
    REQUIRE(match.world().send_blob(match.client_id(guest), blobs.back()));
    total += size;
  }

  for (const auto& blob : blobs) {
    match.run(8s);
    total -= blob->bytes.size();
    CHECK(match.connection(guest).blob_backlog_bytes == total);
    CHECK(same(guest.client.receive_blob(), *blob));
    CHECK_FALSE(guest.client.receive_blob());
  }
  CHECK(blobs.back().use_count() == 1);

  match.world().send_blob(match.client_id(guest), blobs.back());
  match.run(8s);
  CHECK(same(guest.client.receive_blob(), *blobs.back()));
}

TEST_CASE_FIXTURE(JoinedMatch, "a blob shows its progress, and goes on after a resume") {
  const auto blob = random_blob(3 << 20);
  world().send_blob(client_id(guest), blob);
  run(900ms);
  guest.set_link("loss 100%");
  run(15s);
  const BlobProgress progress = guest.client.blob_progress().value();
  CHECK(progress.name == "level");
  CHECK(progress.total_bytes == blob->bytes.size());
  CHECK(progress.received_bytes > 1 << 20);
  CHECK_FALSE(guest.client.receive_blob());

  guest.set_link("lan");
  run(10s);
  CHECK(guest.client.stats().resumes == 1);
  CHECK(same(guest.client.receive_blob(), *blob));
  CHECK(guest.client.stats().bytes_received < blob->bytes.size() * 12 / 10);
  CHECK_FALSE(guest.client.blob_progress());
}

TEST_CASE_FIXTURE(DotMatch, "many downloads share a limited rate") {
  const auto blob = random_blob(4 << 20);
  for (int i = 0; i < 6; ++i) join();
  for (const Guest& guest : guests) world().send_blob(client_id(guest), blob);
  run(1s);

  CHECK(server.stats().bytes_sent < 11'000'000);
  for (const Guest& guest : guests) CHECK(guest.client.blob_progress()->received_bytes > 1'000'000);
}

TEST_CASE_FIXTURE(JoinedMatch, "clients that take nothing do not slow another's download") {
  const auto blob = random_blob(5'000'000);
  for (int i = 0; i < 10; ++i) {
    Guest& stuck = join();
    world().send_blob(client_id(stuck), blob);
    stuck.frozen = true;
  }
  world().send_blob(client_id(guest), blob);
  run(2s);

  CHECK(same(guest.client.receive_blob(), *blob));
}

TEST_CASE_FIXTURE(JoinedMatch, "blobs past a limit, or for a client without them, are refused") {
  const ClientId client = client_id(guest);
  CHECK_THROWS_WITH(world().send_blob(client, std::make_shared<Blob>(Blob{
                                                  "", std::vector<std::byte>(max_blob_bytes + 1)})),
                    "a blob of 67108865 bytes is over the limit of 67108864");
  CHECK_THROWS_AS(world().send_blob(client, random_blob(1, std::string(256, 'n'))),
                  std::length_error);

  CHECK_THROWS_AS(world().send_blob(client, nullptr), std::invalid_argument);

  const auto blob = random_blob(1);
  for (int i = 0; i < 256; ++i) CHECK(world().send_blob(client, blob));
  CHECK_FALSE(world().send_blob(client, blob));
  CHECK_FALSE(world().send_blob(client_id(join_with({.encryption = Encryption::off})), blob));
  CHECK_FALSE(world().send_blob(ClientId{99}, blob));
}

TEST_CASE("a chunk or an acknowledgement that does not fit its blob is a bad message") {
  BlobReceiver receiver;
  CHECK_THROWS_WITH(deliver(receiver, max_blob_bytes + 1, 0, 0), "an oversized blob");
  CHECK_THROWS_WITH(deliver(receiver, 10, 0, 256), "an oversized blob");
  deliver(receiver, 10, 0, 0);
  CHECK_THROWS_WITH(deliver(receiver, 10, 2, 10), "a chunk outside its blob");
  CHECK_THROWS_WITH(deliver(receiver, 11, 1, 11), "a chunk of the wrong size");

  BlobSender sender{0};
  sender.push(random_blob(5000));
  const auto packet = testing::pack<wire::BlobAck>([](auto ack) {
    ack.setBlob(1);
    ack.setFirstMissing(UINT32_MAX);
    ack.initReceived(2);
  });
  CHECK_THROWS_WITH(
      unpack<wire::BlobAck>(packet, [&](auto ack) { sender.on_acknowledgement(ack, {}); }),
      "an acknowledgement of a chunk never sent");
}
