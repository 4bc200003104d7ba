// What only a spectator's client keeps: its viewpoint, and the list of players to choose from.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "net/client/client_session.hpp"
#include "tickwire/detail/client_core.hpp"

namespace tickwire {

class SpectatorState {
 public:
  void watch(const detail::Viewpoint& viewpoint) {
    changed_ = changed_ || viewpoint != viewpoint_;
    viewpoint_ = viewpoint;
  }

  /// A free camera moves on every frame, so this sends its place at a limited rate.
  void send_viewpoint(ClientSession& session, Time now) {
    if (!changed_ || !sends_.allow(now)) return;

    Packer packer;
    auto watch = packer.init<wire::ToServer>().initWatch();
    watch.setFollowed(static_cast<std::uint16_t>(viewpoint_.followed));
    if (const std::optional<Place>& place = viewpoint_.place) {
      watch.setFixed(true);
      watch.setSpace(place->space);
      watch.setX(place->x);
      watch.setY(place->y);
    }
    changed_ = !session.send_numbered(packer.finish());
  }

  /// Throws BadMessage.
  void read_players(capnp::List<std::uint16_t>::Reader ids) {
    if (ids.size() > max_listed_players) throw BadMessage{"too many players"};
    players_.clear();
    for (const std::uint16_t id : ids) players_.push_back(EntityId{id});
    if (!std::ranges::is_sorted(players_)) throw BadMessage{"players out of order"};
  }
  [[nodiscard]] std::span<const EntityId> players() const { return players_; }

 private:
  detail::Viewpoint viewpoint_;
  bool changed_ = false;
  RateLimit sends_{2, std::chrono::milliseconds{125}};
  std::vector<EntityId> players_;
};

}  // namespace tickwire
