// The on-screen key help, labelled for the user's keyboard layout.
#pragma once

#include <glm/vec2.hpp>

#include "client/settings/settings.hpp"

namespace client {

/// Whose keys to list.
enum class KeyHelp { player, host, spectator, replay };

/// Draws with its bottom right corner at `corner`, and returns the size used.
glm::vec2 draw_seat_keys(glm::vec2 corner, const Bindings& keys, KeyHelp whose, int seat,
                         bool has_gamepad, bool on_pitch);

/// Draws at the screen's right edge, from y = `top`. Leaves out the rows that would pass `bottom`.
void draw_shortcuts(float top, float bottom, const UserSettings& settings, KeyHelp whose,
                    bool has_partner, bool partner_has_gamepad);

}  // namespace client
