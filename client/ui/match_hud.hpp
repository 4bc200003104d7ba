// The parts of the HUD that only a match has.
#pragma once

#include "client/scene/camera.hpp"
#include "client/scene/colour.hpp"
#include "client/session/world_view.hpp"

namespace client {

/// The colour of a player's name: their team's, or else their own.
Colour name_colour(const cubes::Roster::Entry& entry);

/// The clock and the leading scores, with the top left corner at `at`. Returns the panel's height.
float draw_standings(glm::vec2 at, float width, const WorldView& view, const SeatView& seat);
void draw_kill_feed(glm::vec2 at, float width, const WorldView& view);

/// The countdown, the boundary warning and the player's own kills, in the middle of the viewport.
void draw_match_messages(const WorldView& view, const SeatView& seat, const Viewport& viewport);

}  // namespace client
