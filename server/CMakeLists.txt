add_library(
  tickwire_hosting STATIC
  console/arguments.cpp
  console/console.cpp
  console/player_commands.cpp
  console/reports.cpp
  game_log.cpp
  game_server.cpp
  hosted_game.cpp
  server_bots.cpp
  server_key.cpp
  view_copier.cpp)
target_include_directories(tickwire_hosting PUBLIC "${PROJECT_SOURCE_DIR}")
target_link_libraries(tickwire_hosting PUBLIC tickwire_world tickwire_cli tickwire_save
                                       PRIVATE tickwire_tactics tickwire_net_internals Threads::Threads)

add_subdirectory(admin)
add_subdirectory(http)
add_subdirectory(save)

add_executable(tickwire-server config_file.cpp dedicated_server.cpp main.cpp options.cpp
                               reload_report.cpp)
target_link_libraries(tickwire-server PRIVATE tickwire_hosting tickwire_cli tickwire_http
                                              tickwire_save tickwire_toml)
# This code runs once, so optimising it would only slow the build.
set_source_files_properties(config_file.cpp options.cpp PROPERTIES COMPILE_OPTIONS -O0)

tickwire_add_tests(
  server
  SOURCES http/tests/http_test.cpp tests/hosted_game_test.cpp tests/log_test.cpp
          console/tests/moderation_test.cpp console/tests/remote_test.cpp
          console/tests/spectators_test.cpp tests/server_bots_test.cpp
  LIBRARIES tickwire_hosting tickwire_http cubes_test_game)
