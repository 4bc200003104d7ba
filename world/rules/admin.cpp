#include "world/rules/admin.hpp"

#include <fmt/format.h>

#include "world/rules/systems.hpp"
#include "world/rules/terrain.hpp"
#include "world/shared/text.hpp"

namespace cubes {
namespace {

using tickwire::UsageError;

std::optional<tickwire::Address> address_of(const Stage& stage, const Person& person) {
  const auto connection = stage.world.connection(person.seat.client);
  if (!connection) return std::nullopt;
  return tickwire::Address{.ip = connection->address.ip};
}

}  // namespace

std::vector<PlayerInfo> Admin::players() const {
  Parts& parts = rules_->parts();
  std::vector<PlayerInfo> players;
  players.reserve(parts.stage.people.all().size());

  for (const auto& [id, person] : parts.stage.people.all()) {
    const Player& player = parts.stage.world.player(id);
    players.push_back({.id = id,
                       .client = person.seat.client,
                       .name = person.name,
                       .land = player.land,
                       .at = player.at,
                       .score = person.score,
                       .key = person.key,
                       .saved = parts.ledger && parts.ledger->follows(id)});
  }
  return players;
}

ChatCounts Admin::chat_counts() const {
  return rules_->parts().chat.counts();
}

const std::vector<Ban>& Admin::bans() const {
  return rules_->parts().bans.all();
}

std::string Admin::say(std::string_view text) {
  // No player's name holds a bracket, so none can pose as this.
  constexpr std::string_view speaker = "[server] ";
  constexpr std::size_t most_bytes = max_line_bytes - speaker.size();

  const std::string clean = clean_text(text, text.size());
  if (!is_utf8(text) || clean.empty() || clean.size() > most_bytes) {
    throw UsageError{fmt::format("a notice is 1 to {} bytes of UTF-8 text", most_bytes)};
  }
  Outbox& outbox = rules_->parts().stage.outbox;
  if (outbox.busy()) throw UsageError{"the chat is too busy; try again in a moment"};

  std::string line = fmt::format("{}{}", speaker, clean);
  outbox.to_all({.channel = Channel::notice, .text = line});
  return line;
}

std::string Admin::kick(std::string_view name, std::string_view reason) {
  Stage& stage = rules_->parts().stage;
  const Person* person = stage.people.named(name);
  if (person == nullptr) {
    throw UsageError{fmt::format("nobody here is called {}", clean_text(name, max_line_bytes))};
  }
  stage.world.kick(person->seat.client, clean_text(reason, max_line_bytes));
  return person->name;
}

Ban Admin::identify(std::string_view name) const {
  Parts& parts = rules_->parts();
  if (const Person* person = parts.stage.people.named(name)) {
    return {.name = person->name, .key = person->key, .address = address_of(parts.stage, *person)};
  }
  if (const Ledger::Entry* saved = parts.ledger ? parts.ledger->find(name) : nullptr) {
    return {.name = saved->player.name, .key = saved->player.key};
  }
  throw UsageError{fmt::format("nobody here{} is called {}", parts.ledger ? " or in the save" : "",
                               clean_text(name, max_line_bytes))};
}

std::vector<std::string> Admin::ban(Ban ban) {
  if (!ban.key && !ban.address) throw UsageError{"a ban needs a key or an address"};
  if (ban.address) ban.address = tickwire::Address{.ip = ban.address->ip};
  ban.name = clean_name(ban.name);
  ban.reason = clean_text(ban.reason, max_line_bytes);

  Parts& parts = rules_->parts();
  parts.bans.add(ban);

  std::vector<std::string> kicked;
  for (const auto& [id, person] : parts.stage.people.all()) {
    if (!matches(ban, person.key, address_of(parts.stage, person))) continue;
    parts.stage.world.kick(person.seat.client, explain(ban));
    kicked.push_back(person.name);
  }
  return kicked;
}

std::vector<Ban> Admin::unban(const Ban& like) {
  std::vector<Ban> lifted = rules_->parts().bans.lift(like);
  if (lifted.empty()) throw UsageError{"there is no such ban"};
  return lifted;
}

Ban Admin::unban_number(std::size_t number) {
  if (number < 1 || number > bans().size()) throw UsageError{"there is no such ban"};
  return rules_->parts().bans.lift_at(number - 1);
}

std::string Admin::forget(std::string_view name) {
  Parts& parts = rules_->parts();
  if (!parts.ledger) throw UsageError{"this server does not save, so no name is kept"};

  const Ledger::Entry* saved = parts.ledger->find(name);
  if (saved == nullptr) {
    throw UsageError{fmt::format("no saved player is called {}", clean_text(name, max_line_bytes))};
  }
  std::string exact = saved->player.name;
  if (parts.stage.people.named(exact) != nullptr) {
    throw UsageError{fmt::format("{} is here; kick them first", exact)};
  }
  parts.ledger->forget(exact);
  return exact;
}

void Admin::restart(std::optional<Mode> mode, std::optional<std::uint64_t> seed) {
  Parts& parts = rules_->parts();
  Stage& stage = parts.stage;
  Settings& settings = rules_->settings_;

  const bool new_lands = seed && seed != settings.seed;
  settings.seed = seed.value_or(settings.seed);
  stage.mode = settings.mode = mode.value_or(settings.mode);
  stage.dice = Dice{settings.seed};
  ++stage.fresh_starts;

  if (new_lands) make_terrain(stage.level, settings.seed);
  if (new_lands && parts.ledger) parts.ledger->all_ground_changed();

  parts.horde.clear();
  // Earlier deaths must not cost the new team its lives.
  parts.wounds.take_death_count();
  stage.announce(fmt::format("The host has restarted the game: {}{}", name_of(settings.mode),
                             new_lands ? ", in new lands" : ""));

  if (settings.mode == Mode::coop) {
    parts.mission.emplace(stage, parts.wounds, parts.horde);
  } else {
    parts.mission.reset();
    for (const auto& [id, person] : stage.people.all()) {
      parts.wounds.revive(id, starting_spot(stage));
    }
  }
}

}  // namespace cubes
