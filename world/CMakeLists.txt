pkg_check_modules(UTF8PROC REQUIRED IMPORTED_TARGET libutf8proc)

add_library(tickwire_world STATIC geometry.cpp)
target_include_directories(tickwire_world PUBLIC include PRIVATE .)
target_link_libraries(
  tickwire_world
  PUBLIC tickwire::net tickwire_cubes_schema
  PRIVATE PkgConfig::UTF8PROC fmt::fmt)
