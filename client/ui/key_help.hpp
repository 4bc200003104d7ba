// The on-screen key help, labelled for the user's keyboard layout.
#pragma once

#include "client/scene/camera.hpp"
#include "client/settings/settings.hpp"

namespace client {

/// Draws at the viewport's bottom right, and returns the width used.
float draw_seat_keys(const Viewport& viewport, const Bindings& keys, int seat, bool has_gamepad);

/// Draws at the screen's right edge, starting at y = `top`.
void draw_shortcuts(float top, const UserSettings& settings, bool has_partner, bool hosting,
                    bool partner_has_gamepad);

}  // namespace client
