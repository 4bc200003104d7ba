add_library(tickwire_hosting STATIC game_log.cpp hosted_game.cpp log.cpp view_copier.cpp)
target_include_directories(tickwire_hosting PUBLIC "${PROJECT_SOURCE_DIR}")
target_link_libraries(tickwire_hosting PUBLIC tickwire_world PRIVATE fmt::fmt Threads::Threads)

add_subdirectory(save)

find_package(nlohmann_json CONFIG REQUIRED)
find_package(tomlplusplus CONFIG REQUIRED)
pkg_check_modules(HTTP REQUIRED IMPORTED_TARGET libmicrohttpd prometheus-cpp-core)

add_executable(
  tickwire-server
  config_file.cpp
  console/console.cpp
  console/line_reader.cpp
  console/reports.cpp
  dedicated_server.cpp
  http/metrics_page.cpp
  http/monitor.cpp
  http/status_page.cpp
  http/vitals_desk.cpp
  http/web_server.cpp
  main.cpp
  options.cpp)
target_link_libraries(
  tickwire-server PRIVATE tickwire_hosting tickwire_cli tickwire_save PkgConfig::HTTP
                          nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus Threads::Threads)
# These run once, and would take far longer to optimise than to run.
set_source_files_properties(config_file.cpp options.cpp PROPERTIES COMPILE_OPTIONS -O0)

tickwire_add_tests(
  server
  SOURCES tests/hosted_game_test.cpp tests/log_test.cpp
  LIBRARIES tickwire_hosting)
