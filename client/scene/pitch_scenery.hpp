// What stands on the pitch of ball mode: the lines, the boards, the goals and the crowd.
#pragma once

#include "client/scene/scene.hpp"
#include "world/shared/records.hpp"

namespace client {

void add_pitch(Scene& scene, const cubes::MatchStatus& match);

}  // namespace client
