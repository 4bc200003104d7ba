cmake_minimum_required(VERSION 3.25)
project(tickwire VERSION 0.2.0 LANGUAGES CXX)

include(CMakeDependentOption)
cmake_dependent_option(TICKWIRE_PROGRAMS "Build the cube game's programs as well as the library"
                       ON PROJECT_IS_TOP_LEVEL OFF)
cmake_dependent_option(TICKWIRE_CLIENT "Build the graphical client, which needs graphics packages"
                       ON TICKWIRE_PROGRAMS OFF)
cmake_dependent_option(TICKWIRE_TESTS "Build the tests" ON TICKWIRE_PROGRAMS OFF)

if(TICKWIRE_CLIENT OR TICKWIRE_ENET_SOURCE OR NOT "$ENV{TICKWIRE_ENET_SOURCE}" STREQUAL "")
  enable_language(C)
endif()
include(cmake/system.cmake)

find_package(PkgConfig REQUIRED)
pkg_check_modules(TICKWIRE_CAPNP REQUIRED IMPORTED_TARGET GLOBAL capnp)
find_package(fmt CONFIG REQUIRED)
include(cmake/schema.cmake)

# -fPIC lets a game link tickwire into a shared library. -fno-semantic-interposition avoids the
# slowdown that -fPIC would otherwise cause.
set(TICKWIRE_LIBRARY_OPTIONS -fPIC -fno-semantic-interposition)
if(APPLE OR WIN32)
  set(TICKWIRE_LIBRARY_OPTIONS -fPIC)
endif()
# Disable fused multiply-add. It rounds differently on Arm, and a seed must give the same run on
# every machine.
add_compile_options(-ffp-contract=off)

if(PROJECT_IS_TOP_LEVEL)
  include(GNUInstallDirs)
  include(cmake/own_build.cmake)
else()
  include(cmake/subproject.cmake)
endif()

add_subdirectory(proto)
add_subdirectory(net)

if(TICKWIRE_PROGRAMS)
  add_subdirectory(net/examples)
  add_subdirectory(world)
  add_subdirectory(cli)
  add_subdirectory(server)
  add_subdirectory(client/bots)
  if(TICKWIRE_CLIENT)
    add_subdirectory(client)
  endif()
  add_subdirectory(sim_tests)
endif()

if(PROJECT_IS_TOP_LEVEL)
  if(WIN32)
    enable_language(RC)
    add_subdirectory(packaging/windows)
  endif()
  tickwire_finish_own_build()
  add_subdirectory(packaging)
endif()
