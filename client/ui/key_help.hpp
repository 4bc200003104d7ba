// Shows the controls, with the labels of the user's keyboard.
#pragma once

#include "client/scene/camera.hpp"
#include "client/settings/settings.hpp"

namespace client {

/// At the viewport's bottom right. Gives the width that it took.
float draw_seat_keys(const Viewport& viewport, const Bindings& keys, int seat);

/// At the top right, below `top`.
void draw_shortcuts(float top, const UserSettings& settings, bool has_partner, bool hosting);

}  // namespace client
