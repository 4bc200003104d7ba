#include "world/testing/playground.hpp"

#include "tickwire/credentials.hpp"

template class tickwire::testing::Match<cubes::Cubes>;

namespace cubes::testing {
namespace {

tickwire::SecretKey secret_of(int owner) {
  return {{static_cast<std::uint8_t>(owner)}};
}

}  // namespace

void Log::joined(std::string_view name, const tickwire::Address& /*from*/) {
  lines.push_back(std::string{name} + " joined");
}

void Log::left(std::string_view name, tickwire::Departure /*why*/) {
  lines.push_back(std::string{name} + " left");
}

void Log::said(std::string_view name, std::string_view text) {
  lines.push_back(std::string{name} + ": " + std::string{text});
}

Playground::Playground(const Scene& scene)
    : rules{{.mode = scene.mode, .size = scene.size, .seed = scene.seed}, &log, scene.saved},
      match{rules, {.link = scene.link, .seed = scene.seed, .server = scene.server}} {
  if (!scene.flat) return;

  for (const Land land : {Land::meadows, Land::ashlands}) {
    fill({0, 0}, {scene.size - 1, scene.size - 1}, plain, land);
  }
}

Playground::~Playground() = default;

Guest& Playground::join(const std::string& name) {
  Guest& guest = match.join({name});
  REQUIRE(guest.client.state() == tickwire::ClientState::playing);
  return guest;
}

Guest& Playground::try_join(const std::string& name, std::optional<int> owner,
                            tickwire::Machine* machine) {
  tickwire::ClientOptions options{.server = {match.address()}};
  if (owner) options.key = secret_of(*owner);

  Guest& guest = match.guests.emplace_back(
      machine != nullptr ? *machine : match.network.add_machine(), options, Hello{name});
  run(200ms);
  return guest;
}

void Playground::leave(Guest& guest) {
  const EntityId id = guest.client.id();
  guest.client.leave();
  REQUIRE(match.run_until(5s, [&] { return rules.name_of(id).empty(); }));
}

Guest& Playground::join_at(Tile tile, const std::string& name, Land land) {
  Guest& guest = join(name);
  put(guest.client.id(), tile, land);
  REQUIRE(match.run_until(5s, [&] { return guest.client.player() == player(guest); }));
  return guest;
}

void Playground::put(EntityId id, Tile tile, Land land) {
  Stage& stage = parts.stage;
  warp(stage, id, {land, settle(stage.ground(land), centre_of(tile), side_of(Kind::player))});
  stage.people.at(id).safe_until = 0;
}

Player& Playground::player(const Guest& guest, int seat) {
  return match.world().player(guest.client.id(seat));
}

Height Playground::height(Tile tile, Land land) {
  return parts.stage.ground(land).height(tile).value();
}

std::vector<Sighting> Playground::all(Kind kind) {
  std::vector<Sighting> found = match.world().entities();
  std::erase_if(found, [kind](const Sighting& seen) { return seen.entity.kind != kind; });
  return found;
}

void Playground::set_height(Tile tile, Height height, Land land) {
  Level& level = parts.stage.level;
  Patch patch = level.patch(patch_key(land, tile)).value();
  patch.set_height(tile, height);
  level.set_patch(patch_key(land, tile), patch);
}

void Playground::fill(Tile first, Tile last, Height height, Land land) {
  for (int z = first.z; z <= last.z; ++z) {
    for (int x = first.x; x <= last.x; ++x) set_height({x, z}, height, land);
  }
}

void Playground::spawn(Kind kind, Tile tile) {
  const Point at = settle(parts.stage.ground(Land::meadows), centre_of(tile), side_of(Kind::hound));
  REQUIRE(parts.horde.spawn(kind, {Land::meadows, at}, 0));
}

void Playground::tap(Guest& guest, const Input& input) {
  bool taken = false;
  auto usual = std::exchange(guest.controls, [&](int seat) {
    return seat == 0 && !std::exchange(taken, true) ? input : Input{};
  });
  match.run_until(5s, [&] { return taken; });
  guest.controls = std::move(usual);
}

Key key_of(int owner) {
  return tickwire::public_key(secret_of(owner));
}

Tile operator+(Tile tile, Tile offset) {
  return {tile.x + offset.x, tile.z + offset.z};
}

Ground ground_of(const Guest& guest) {
  return {guest.client.level(), guest.client.player().land};
}

std::vector<std::string> heard(const Guest& guest, Channel channel) {
  std::vector<std::string> shown;
  for (const Message& message : guest.heard) {
    for (const Line& line : message.lines) {
      if (line.channel == channel) shown.push_back(to_string(line));
    }
  }
  return shown;
}

}  // namespace cubes::testing
