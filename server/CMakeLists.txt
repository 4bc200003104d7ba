add_library(tickwire_hosting STATIC game_log.cpp hosted_game.cpp log.cpp view_copier.cpp)
target_include_directories(tickwire_hosting PUBLIC "${PROJECT_SOURCE_DIR}")
target_link_libraries(tickwire_hosting PUBLIC tickwire_world PRIVATE fmt::fmt Threads::Threads)

add_subdirectory(save)

add_executable(tickwire-server main.cpp options.cpp)
target_link_libraries(tickwire-server PRIVATE tickwire_hosting tickwire_cli)

tickwire_add_tests(
  server
  SOURCES tests/hosted_game_test.cpp tests/log_test.cpp
  LIBRARIES tickwire_hosting)
