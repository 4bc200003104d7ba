#include "net/server/session.hpp"

namespace tickwire {
namespace {

// But for the snapshots under way, a session's state seldom moves.
constexpr Tick outline_interval = 16;

}  // namespace

void Session::outline(Transport& transport, Tick now) {
  const PeerId peer = connection.value().peer;
  const SnapshotStream& snapshots = connection->snapshots;
  const auto begin_with_connection = [&](Footprint& footprint) {
    footprint.clear();
    footprint.add_between(&id, &token);
    transport.outline(peer, footprint);
  };

  begin_with_connection(snapshot_footprint);
  snapshot_footprint.add_elements(seats);
  snapshots.writer().outline_write(snapshot_footprint);

  if (now < next_outline) return;
  next_outline = now + outline_interval;

  Footprint& arrival = transport.arrival_footprint(peer);
  begin_with_connection(arrival);
  commands.outline(arrival);
  snapshots.writer().outline_acknowledge(arrival);

  commands_footprint.clear();
  commands_footprint.add_between(&id, &connection);
  commands_footprint.add_elements(seats);
  commands.outline(commands_footprint);
  snapshots.outline_lag(commands_footprint);
}

}  // namespace tickwire
