find_package(SQLite3 REQUIRED)
find_package(SQLiteCpp CONFIG REQUIRED)

add_library(tickwire_save STATIC format.cpp save.cpp save_file.cpp)
target_include_directories(tickwire_save PUBLIC "${PROJECT_SOURCE_DIR}")
target_link_libraries(
  tickwire_save
  PUBLIC tickwire_world
  PRIVATE SQLiteCpp SQLite::SQLite3 tickwire_cli Threads::Threads)

if(TICKWIRE_TESTS)
  tickwire_add_tests(
    save
    SOURCES tests/save_test.cpp
    LIBRARIES tickwire_save cubes_test_game SQLiteCpp SQLite::SQLite3)
  target_compile_definitions(
    save-tests PRIVATE TICKWIRE_SAMPLE_SAVE="${CMAKE_CURRENT_SOURCE_DIR}/tests/format-1.db")
endif()

if(TICKWIRE_TESTS AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
  target_sources(save-tests PRIVATE tests/kill_test.cpp)

  add_executable(save-bench bench.cpp)
  target_link_libraries(save-bench PRIVATE tickwire_save tickwire_cli fmt::fmt)
  target_compile_definitions(save-bench PRIVATE TICKWIRE_BOTS="$<TARGET_FILE:tickwire-bots>")
  add_dependencies(save-bench tickwire-bots)
  set_target_properties(save-bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
endif()
