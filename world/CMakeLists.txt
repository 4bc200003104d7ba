pkg_check_modules(UTF8PROC REQUIRED IMPORTED_TARGET libutf8proc)
pkg_check_modules(ICU REQUIRED IMPORTED_TARGET icu-i18n icu-uc)

add_library(
  tickwire_world STATIC
  admin.cpp
  aim.cpp
  arrival.cpp
  bans.cpp
  chat.cpp
  combat.cpp
  embers.cpp
  enemy.cpp
  game.cpp
  geometry.cpp
  grid.cpp
  ground.cpp
  horde.cpp
  landmarks.cpp
  ledger.cpp
  messages.cpp
  mission.cpp
  motion.cpp
  outbox.cpp
  outposts.cpp
  people.cpp
  pickups.cpp
  placing.cpp
  records.cpp
  roster.cpp
  roster_feed.cpp
  route.cpp
  rules.cpp
  stage.cpp
  terrain.cpp
  text.cpp
  wounds.cpp)
target_include_directories(tickwire_world PUBLIC include PRIVATE .)
target_link_libraries(
  tickwire_world
  PUBLIC tickwire::net tickwire_cubes_schema
  PRIVATE PkgConfig::ICU PkgConfig::UTF8PROC fmt::fmt)

if(TICKWIRE_TESTS)
  add_subdirectory(tests)
endif()
