#include "world/rules/players/profiles.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>

#include "world/shared/text.hpp"

namespace cubes {

std::string wanted_name(const Hello& hello) {
  const std::string clean = clean_name(hello.name);
  return clean.empty() ? std::string{default_name} : clean;
}

Person& People::add(Seat seat, const std::string& name, const std::optional<Key>& key) {
  // The golden angle, so that any few who join in a row look unlike each other.
  constexpr int hue_step = 97;

  Person& person = by_id_[seat.id];
  person = {
      .seat = seat, .name = name, .key = key, .colour = next_colour_, .score = {.id = seat.id}};
  next_colour_ += hue_step;

  by_name_key_[name_key(person.name)] = seat.id;
  look_keys_.insert(look_key(name));
  auto keyboard = keyboard_of(seat.client);
  if (keyboard == keyboards_.end() || keyboard->client != seat.client) {
    keyboard = keyboards_.insert(keyboard, {seat.client});
  }
  keyboard->seats.at(seat.index) = &person;
  return person;
}

void People::rename(Person& person, const std::string& name) {
  by_name_key_.erase(name_key(person.name));
  look_keys_.erase(look_keys_.find(look_key(person.name)));
  person.name = name;
  by_name_key_[name_key(name)] = person.seat.id;
  look_keys_.insert(look_key(name));
}

void People::remove(EntityId id) {
  const Person& person = at(id);
  by_name_key_.erase(name_key(person.name));
  look_keys_.erase(look_keys_.find(look_key(person.name)));

  const auto keyboard = keyboard_of(person.seat.client);
  keyboard->seats.at(person.seat.index) = nullptr;
  keyboard->verdicts.at(person.seat.index) = {};
  if (keyboard->seats == Keyboard{}.seats) keyboards_.erase(keyboard);

  by_id_.erase(id);
}

Person* People::find(EntityId id) {
  const auto found = by_id_.find(id);
  return found == by_id_.end() ? nullptr : &found->second;
}

Person* People::named(std::string_view name) {
  const auto found = by_name_key_.find(name_key(name));
  return found == by_name_key_.end() ? nullptr : &at(found->second);
}

Person* People::seated(ClientId client, int seat) {
  const auto found = keyboard_of(client);
  return found == keyboards_.end() || found->client != client ? nullptr : found->seats.at(seat);
}

std::array<Verdicts, tickwire::max_seats>& People::verdicts(ClientId client) {
  const auto found = keyboard_of(client);
  assert(found != keyboards_.end() && found->client == client);
  return found->verdicts;
}

std::vector<People::Keyboard>::iterator People::keyboard_of(ClientId client) {
  return std::ranges::lower_bound(keyboards_, client, {}, &Keyboard::client);
}

bool People::taken(std::string_view name) const {
  // A whisper from one so named would start "[server".
  constexpr std::string_view host = "server";

  const std::string key = name_key(name);
  if (key == host || by_name_key_.contains(key)) return true;
  const std::string look = look_key(name);
  return look == host || look_keys_.contains(look);
}

std::string People::free_name(const std::string& name, const Reserved& reserved) {
  // Counting through thousands who share a name would be slow, so no higher number is tried twice.
  constexpr std::uint64_t last_counted = 20;

  std::string candidate = name;
  for (std::uint64_t count = 2; taken(candidate) || reserved(candidate); ++count) {
    const std::uint64_t number = count <= last_counted ? count : last_counted + ++numbers_tried_;
    const std::string suffix = fmt::format("-{}", number);
    candidate = clean_text(name, max_name_bytes - suffix.size()) + suffix;
  }
  return candidate;
}

}  // namespace cubes
