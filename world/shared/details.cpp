#include "world/shared/details.hpp"

#include <algorithm>

#include "world/shared/text.hpp"

namespace cubes {

Detail Detail::read(Schema::Reader from) {
  const capnp::Text::Reader name = from.getName();
  return {.name = clean_text({name.begin(), name.size()}, max_name_bytes),
          .colour = from.getColour(),
          .score = {.ping_ms = from.getPingMs(),
                    .points = from.getPoints(),
                    .kills = from.getKills(),
                    .deaths = from.getDeaths(),
                    .away = from.getAway(),
                    .ready = from.getReady(),
                    .team = read_team(from.getTeam()),
                    .killed_by = EntityId{from.getKilledBy()}}};
}

void Detail::write(Schema::Builder to) const {
  const auto clamped = [](int n) { return static_cast<std::uint16_t>(std::clamp(n, 0, 65535)); };

  to.setName({name.c_str(), name.size()});
  to.setColour(colour);
  to.setPingMs(clamped(score.ping_ms));
  to.setPoints(score.points);
  to.setKills(clamped(score.kills));
  to.setDeaths(clamped(score.deaths));
  to.setAway(score.away);
  to.setReady(score.ready);
  to.setTeam(static_cast<schema::Team>(score.team));
  to.setKilledBy(static_cast<std::uint16_t>(score.killed_by));
}

}  // namespace cubes
