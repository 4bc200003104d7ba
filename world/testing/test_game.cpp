#include "world/testing/test_game.hpp"

#include "tickwire/credentials.hpp"

template class tickwire::Match<cubes::Cubes>;
template class tickwire::testing::Match<cubes::Cubes>;

namespace cubes::testing {

tickwire::SecretKey secret_of(int owner) {
  return {{static_cast<std::uint8_t>(owner)}};
}

void RecordingListener::joined(std::string_view name, const tickwire::ConnectionStats& /*from*/) {
  lines.push_back(std::string{name} + " joined");
}

void RecordingListener::left(std::string_view name, tickwire::Departure /*why*/) {
  lines.push_back(std::string{name} + " left");
}

void RecordingListener::said(std::string_view name, std::string_view text) {
  lines.push_back(std::string{name} + ": " + std::string{text});
}

TestGame::TestGame(const TestGameOptions& options)
    : rules{{.mode = options.mode,
             .size = options.size,
             .seed = options.seed,
             .match = options.match,
             .watchable = options.server.max_spectators > 0 || !options.server.record_file.empty()},
            &log,
            options.saved},
      match{rules, {.link = options.link, .seed = options.seed, .server = options.server}} {
  if (!options.flat) return;

  for (const Land land : {Land::meadows, Land::ashlands}) {
    fill({0, 0}, {options.size - 1, options.size - 1}, flat_height, land);
  }
}

TestGame::~TestGame() = default;

Guest& TestGame::join(const std::string& name) {
  Guest& guest = match.join({name});
  REQUIRE(guest.client.state() == tickwire::ClientState::playing);
  return guest;
}

Guest& TestGame::try_join(const std::string& name, std::optional<int> owner,
                          tickwire::Machine* machine) {
  tickwire::ClientOptions options;
  if (owner) options.key = secret_of(*owner);

  Guest& guest = match.connect_from(machine != nullptr ? *machine : match.network.add_machine(),
                                    options, Hello{name});
  run(200ms);
  return guest;
}

Guest& TestGame::spectate(const std::string& name) {
  Guest& guest = match.connect_from(match.network.add_machine(), {.spectate = true}, Hello{name});
  run(200ms);
  REQUIRE(guest.client.state() == tickwire::ClientState::playing);
  return guest;
}

void TestGame::leave(Guest& guest) {
  const EntityId id = guest.client.id();
  guest.client.leave();
  REQUIRE(match.run_until(5s, [&] { return rules.name_of(id).empty(); }));
}

Guest& TestGame::join_at(Tile tile, const std::string& name, Land land) {
  Guest& guest = join(name);
  teleport(guest.client.id(), tile, land);
  REQUIRE(match.run_until(5s, [&] { return guest.client.player() == player(guest); }));
  return guest;
}

void TestGame::teleport(EntityId id, Tile tile, Land land) {
  GameContext& context = systems.context;
  warp(context, id,
       {land, snap_to_ground(context.ground(land), centre_of(tile), side_of(Kind::player))});
  context.profiles.at(id).safe_until = 0;
}

Player& TestGame::player(const Guest& guest, int seat) {
  return match.world().player(guest.client.id(seat));
}

Height TestGame::height(Tile tile, Land land) {
  return systems.context.ground(land).height(tile).value();
}

std::vector<Sighting> TestGame::entities_of(Kind kind) {
  std::vector<Sighting> found = match.world().entities();
  std::erase_if(found, [kind](const Sighting& seen) { return seen.entity.kind != kind; });
  return found;
}

void TestGame::set_height(Tile tile, Height height, Land land) {
  Level& level = systems.context.level;
  Patch patch = level.patch(patch_key(land, tile)).value();
  patch.set_height(tile, height);
  level.set_patch(patch_key(land, tile), patch);
}

void TestGame::fill(Tile first, Tile last, Height height, Land land) {
  for (int z = first.z; z <= last.z; ++z) {
    for (int x = first.x; x <= last.x; ++x) set_height({x, z}, height, land);
  }
}

void TestGame::spawn(Kind kind, Tile tile) {
  const Point at =
      snap_to_ground(systems.context.ground(Land::meadows), centre_of(tile), side_of(Kind::hound));
  REQUIRE(systems.enemies.spawn(kind, {Land::meadows, at}, 0));
}

void TestGame::tap(Guest& guest, const Input& input) {
  bool sent = false;
  auto previous = std::exchange(guest.controls, [&](int seat) {
    return seat == 0 && !std::exchange(sent, true) ? input : Input{};
  });
  match.run_until(5s, [&] { return sent; });
  guest.controls = std::move(previous);
}

void TestGame::say(Guest& guest, const std::string& text, int seat) {
  REQUIRE(guest.client.send({text, seat}));
  run(2s);
}

PlayerKey key_of(int owner) {
  return tickwire::public_key(secret_of(owner));
}

Tile operator+(Tile tile, Tile offset) {
  return {tile.x + offset.x, tile.z + offset.z};
}

Ground ground_of(const Guest& guest) {
  return {guest.client.level(), guest.client.player().land};
}

Roster roster_of(const Guest& guest) {
  Roster roster;
  for (const Message& message : guest.heard) roster.apply(message);
  return roster;
}

Lines chat_lines(const Guest& guest, ChatChannel channel) {
  Lines shown;
  for (const Message& message : guest.heard) {
    for (const Line& line : message.lines) {
      if (line.channel == channel) shown.push_back(to_string(line));
    }
  }
  return shown;
}

}  // namespace cubes::testing
