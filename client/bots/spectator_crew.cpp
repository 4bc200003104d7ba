#include "client/bots/spectator_crew.hpp"

#include <set>

#include "net/base/random.hpp"

namespace bots {
namespace {

using namespace cubes;

constexpr tickwire::Duration follow_time = std::chrono::seconds{5};

/// Follows one player after another.
class SpectatorBot final : public tickwire::Bot<Cubes> {
 public:
  SpectatorBot(const tickwire::Role& role, std::string name)
      : meter_{role.meter}, name_{std::move(name)}, random_{role.seed} {}

 private:
  Hello hello() override { return {name_}; }
  Input control(Client& /*client*/, int /*seat*/) override { return {}; }

  void listen(Client& client) override {
    while (const std::optional<Message> message = client.receive()) {
      for (const Line& line : message->lines) {
        if (line.channel == ChatChannel::world) meter_.count("watched.chat_lines", meter_.now());
      }
    }

    const std::span<const EntityId> players = client.players();
    for (const EntityId id : players) {
      const Detail* detail = client.detail(id);
      if (detail != nullptr && names_.insert(detail->name).second)
        meter_.count("watched.players", meter_.now());
    }
    if (players.empty() || meter_.now() < next_switch_at_) return;
    next_switch_at_ = meter_.now() + follow_time;
    client.watch(players[random_.next() % players.size()]);
  }

  tickwire::Meter& meter_;
  std::string name_;
  tickwire::Random random_;
  std::set<std::string> names_;
  tickwire::Duration next_switch_at_{};
};

}  // namespace

std::unique_ptr<tickwire::Bot<Cubes>> SpectatorCrew::make_bot(const tickwire::Role& role) {
  return std::make_unique<SpectatorBot>(role, profile_.name_for(role));
}

tickwire::Vocabulary SpectatorCrew::vocabulary() const {
  return {.behaviours = {"watch"},
          .counts = {"watched.players", "watched.chat_lines"},
          .units_per_tile = tile_side};
}

}  // namespace bots
