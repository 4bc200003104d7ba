add_library(cubes_test_game STATIC test_game.cpp)
target_compile_options(cubes_test_game PRIVATE -O0)
target_link_libraries(cubes_test_game PUBLIC tickwire_world tickwire_net_internals tickwire_test_main)

tickwire_add_tests(
  world
  SOURCES ../rules/chat/tests/channels_test.cpp
          ../rules/chat/tests/chat_test.cpp
          ../rules/chat/tests/private_chat_test.cpp
          ../rules/combat/tests/combat_test.cpp
          ../rules/enemies/tests/enemies_test.cpp
          ../rules/modes/tests/arena_test.cpp
          ../rules/modes/tests/ball_game_test.cpp
          ../rules/modes/tests/mission_test.cpp
          ../rules/players/tests/colours_test.cpp
          ../rules/players/tests/names_test.cpp
          ../rules/players/tests/rejoins_test.cpp
          ../rules/players/tests/saved_players_test.cpp
          ../rules/tests/admin_test.cpp
          ../rules/tests/golden_test.cpp
          ../rules/tests/marks_test.cpp
          ../rules/tests/spectators_test.cpp
          ../shared/tests/ball_physics_test.cpp
          ../shared/tests/digging_test.cpp
          ../shared/tests/movement_test.cpp
          ../shared/tests/text_property_test.cpp
          ../shared/tests/unicode_test.cpp
          ../shared/tests/values_test.cpp
          ../shared/tests/wire_bytes_test.cpp
  LIBRARIES cubes_test_game PkgConfig::UTF8PROC)

option(TICKWIRE_COMPARE_COMPILERS "Check the golden world hash under g++ and clang, -O0 and -O2" OFF)
if(TICKWIRE_COMPARE_COMPILERS)
  include(compare_compilers.cmake)
endif()
