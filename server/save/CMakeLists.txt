find_package(SQLite3 REQUIRED)
find_package(SQLiteCpp CONFIG REQUIRED)

add_library(tickwire_save STATIC format.cpp save.cpp save_file.cpp)
target_include_directories(tickwire_save PUBLIC "${PROJECT_SOURCE_DIR}")
target_link_libraries(
  tickwire_save
  PUBLIC tickwire_world
  PRIVATE SQLiteCpp SQLite::SQLite3 fmt::fmt Threads::Threads)

if(TICKWIRE_TESTS)
  tickwire_add_tests(
    save
    SOURCES tests/save_test.cpp
    LIBRARIES tickwire_save cubes_playground SQLiteCpp)
  target_compile_definitions(
    save-tests PRIVATE TICKWIRE_SAMPLE_SAVE="${CMAKE_CURRENT_SOURCE_DIR}/tests/format-1.db")
endif()
