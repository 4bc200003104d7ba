find_package(CLI11 CONFIG REQUIRED)

add_library(tickwire_cli STATIC
  command_line.cpp config_folder.cpp huge_pages.cpp link_help.cpp program.cpp)
target_include_directories(tickwire_cli PUBLIC "${PROJECT_SOURCE_DIR}")
target_link_libraries(tickwire_cli PUBLIC tickwire::net fmt::fmt PRIVATE CLI11::CLI11)
target_compile_definitions(tickwire_cli PRIVATE TICKWIRE_VERSION="${PROJECT_VERSION}")
# It runs once, and optimising CLI11 takes longer than any other file.
set_source_files_properties(command_line.cpp PROPERTIES COMPILE_OPTIONS -O0)
