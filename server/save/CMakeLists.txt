find_package(SQLite3 REQUIRED)
find_package(SQLiteCpp CONFIG REQUIRED)

add_library(tickwire_save STATIC format.cpp save.cpp save_file.cpp)
target_include_directories(tickwire_save PUBLIC "${PROJECT_SOURCE_DIR}")
target_link_libraries(
  tickwire_save
  PUBLIC tickwire_world
  PRIVATE SQLiteCpp SQLite::SQLite3 fmt::fmt Threads::Threads)
