# Compiler settings for when tickwire is the top-level project. None of them affects a game's build.

option(TICKWIRE_WERROR "Treat warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
# Assertions stay on: they catch our own mistakes and cost little.
set(CMAKE_CXX_FLAGS_RELEASE -O2)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

find_package(Threads REQUIRED)

# Designated initialisers leave fields at their defaults on purpose.
add_compile_options(
  "$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wshadow;-Wno-missing-field-initializers>"
  "$<$<AND:$<COMPILE_LANGUAGE:CXX>,$<BOOL:${TICKWIRE_WERROR}>>:-Werror>")

include("${CMAKE_CURRENT_LIST_DIR}/build_speed.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/testing.cmake")

# Builds the generated files that clang-tidy needs.
add_custom_target(generated-code)
if(TICKWIRE_PCH)
  add_dependencies(generated-code tickwire_pch tickwire_pch_unoptimised)
endif()

function(tickwire_list_targets_below folder result)
  get_directory_property(children DIRECTORY "${folder}" SUBDIRECTORIES)
  set(found "")
  foreach(child IN LISTS children)
    get_directory_property(own DIRECTORY "${child}" BUILDSYSTEM_TARGETS)
    tickwire_list_targets_below("${child}" deeper)
    list(APPEND found ${own} ${deeper})
  endforeach()
  set(${result} ${found} PARENT_SCOPE)
endfunction()

# Applies the settings that every target needs. Call it after all targets have been added.
function(tickwire_finish_own_build)
  tickwire_list_targets_below("${PROJECT_SOURCE_DIR}" targets)
  foreach(target IN LISTS targets)
    get_target_property(sources ${target} SOURCES)
    if(sources MATCHES "\\.capnp\\.h(;|$)")
      add_dependencies(generated-code ${target})
    endif()
    get_target_property(type ${target} TYPE)
    if(WIN32 AND type STREQUAL "EXECUTABLE")
      target_sources(${target} PRIVATE $<TARGET_OBJECTS:tickwire_manifest>)
    endif()
    if(TICKWIRE_PCH AND sources MATCHES "\\.c(pp|\\+\\+)(;|$)")
      tickwire_use_precompiled_header(${target})
    endif()
  endforeach()
endfunction()
