pkg_check_modules(UTF8PROC REQUIRED IMPORTED_TARGET libutf8proc)

# Player names need Unicode 15.0. Check the version in the header, because pkg-config may report the
# ABI version instead: 2.6.0 for Debian 12's utf8proc 2.8.
include(CheckCXXSourceCompiles)
include(CMakePushCheckState)
cmake_push_check_state(RESET)
set(CMAKE_REQUIRED_LIBRARIES PkgConfig::UTF8PROC)
check_cxx_source_compiles(
  "#include <utf8proc.h>
   static_assert(UTF8PROC_VERSION_MAJOR > 2 || UTF8PROC_VERSION_MINOR >= 8);
   int main() {}"
  TICKWIRE_HAS_UTF8PROC_2_8)
cmake_pop_check_state()
if(NOT TICKWIRE_HAS_UTF8PROC_2_8)
  unset(TICKWIRE_HAS_UTF8PROC_2_8 CACHE)
  message(FATAL_ERROR "tickwire needs utf8proc 2.8 or later; install it and configure again")
endif()

add_library(
  tickwire_world STATIC
  rules/admin.cpp
  rules/chat/chat.cpp
  rules/chat/chat_groups.cpp
  rules/chat/chat_queue.cpp
  rules/chat/group_commands.cpp
  rules/chat/ignore_lists.cpp
  rules/chat/mutes.cpp
  rules/chat/slow_listeners.cpp
  rules/combat/combat.cpp
  rules/combat/health.cpp
  rules/combat/pickups.cpp
  rules/combat/projectiles.cpp
  rules/context.cpp
  rules/enemies/enemies.cpp
  rules/enemies/enemy.cpp
  rules/enemies/pathfinding.cpp
  rules/enemies/separation.cpp
  rules/modes/arena.cpp
  rules/modes/ball_game.cpp
  rules/modes/match_flow.cpp
  rules/modes/match_settings.cpp
  rules/modes/mission.cpp
  rules/modes/outposts.cpp
  rules/modes/ready_check.cpp
  rules/modes/teams.cpp
  rules/players/admins.cpp
  rules/players/bans.cpp
  rules/players/colour_picker.cpp
  rules/players/joining.cpp
  rules/players/lost_players.cpp
  rules/players/player_details.cpp
  rules/players/player_key.cpp
  rules/players/profiles.cpp
  rules/players/rejoins.cpp
  rules/players/roster_updates.cpp
  rules/players/saved_players.cpp
  rules/remote_console.cpp
  rules/rules.cpp
  rules/spawn_points.cpp
  rules/spectators.cpp
  rules/systems.cpp
  rules/terrain.cpp
  rules/wall_time.cpp
  shared/aim.cpp
  shared/ball_physics.cpp
  shared/colours.cpp
  shared/game.cpp
  shared/geometry.cpp
  shared/ground.cpp
  shared/landmarks.cpp
  shared/match.cpp
  shared/messages.cpp
  shared/modes.cpp
  shared/movement.cpp
  shared/pitch_walls.cpp
  shared/records.cpp
  shared/roster.cpp
  shared/text.cpp
  shared/unicode/normalize.cpp
  shared/unicode/tables.cpp)
target_include_directories(tickwire_world PUBLIC "${PROJECT_SOURCE_DIR}")
target_link_libraries(
  tickwire_world
  PUBLIC tickwire::net tickwire_cubes_schema
  PRIVATE PkgConfig::UTF8PROC fmt::fmt)

add_library(
  tickwire_tactics STATIC
  bots/arena_tactic.cpp
  bots/ball_tactic.cpp
  bots/dig_tactics.cpp
  bots/duel_tactic.cpp
  bots/mission_tactic.cpp
  bots/steering.cpp
  bots/tactic.cpp
  bots/wander_tactic.cpp)
target_link_libraries(tickwire_tactics PUBLIC tickwire_world)

if(TICKWIRE_TESTS)
  add_subdirectory(testing)
endif()
