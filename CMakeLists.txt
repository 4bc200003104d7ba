cmake_minimum_required(VERSION 3.25)
project(tickwire VERSION 0.1.0 LANGUAGES C CXX)

option(TICKWIRE_CLIENT "Build the window, which needs graphics packages" ON)
option(TICKWIRE_TESTS "Build the tests" ON)
option(TICKWIRE_WERROR "Treat warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
# Assertions stay on: they guard our own mistakes and cost little.
set(CMAKE_CXX_FLAGS_RELEASE -O2)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

# Designated initialisers leave fields at their defaults on purpose.
add_compile_options(
  "$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wshadow;-Wno-missing-field-initializers>"
  "$<$<AND:$<COMPILE_LANGUAGE:CXX>,$<BOOL:${TICKWIRE_WERROR}>>:-Werror>")

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(CapnProto CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)

include(cmake/precompiled_headers.cmake)
include(cmake/schema.cmake)
include(cmake/testing.cmake)

add_subdirectory(proto)
add_subdirectory(net)
add_subdirectory(world)
add_subdirectory(cli)
add_subdirectory(server)
add_subdirectory(client/bots)
if(TICKWIRE_CLIENT)
  add_subdirectory(client)
endif()
add_subdirectory(sim_tests)

if(TICKWIRE_PCH)
  tickwire_add_precompiled_header(tickwire_pch)
  tickwire_add_precompiled_header(tickwire_pch_unoptimised -O0)
  tickwire_precompile_below("${PROJECT_SOURCE_DIR}")
endif()
