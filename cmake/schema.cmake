# Compiles Cap'n Proto schemas, for tickwire's build and for a game's. This file is installed. It
# needs the target PkgConfig::TICKWIRE_CAPNP. It does not use Cap'n Proto's own CMake package, so
# that a game still can: Debian's version of that package fails if it is loaded twice.

find_program(TICKWIRE_CAPNP_COMPILER capnp HINTS "${TICKWIRE_CAPNP_PREFIX}/bin" REQUIRED)
find_program(TICKWIRE_CAPNP_PLUGIN capnpc-c++ HINTS "${TICKWIRE_CAPNP_PREFIX}/bin" REQUIRED)
mark_as_advanced(TICKWIRE_CAPNP_COMPILER TICKWIRE_CAPNP_PLUGIN)

if(TICKWIRE_CAPNP_VERSION VERSION_LESS 1.0)
  set(TICKWIRE_CAPNP_WORKAROUND "-include${CMAKE_CURRENT_LIST_DIR}/capnp_before_1_0.hpp")
endif()
# GCC 12 does not need the workaround, and ignores a precompiled header that follows another header.
if(NOT (CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13))
  target_compile_options(PkgConfig::TICKWIRE_CAPNP
                         INTERFACE "$<$<COMPILE_LANGUAGE:CXX>:${TICKWIRE_CAPNP_WORKAROUND}>")
endif()

# tickwire_add_schema(TARGET FILE...)
#
# Compiles the Cap'n Proto schemas at build time into the static library TARGET. Code that links
# TARGET can include "FILE.h", with a path relative to the first file's folder. Pass schemas that
# import each other in the same call.
function(tickwire_add_schema target first)
  cmake_path(ABSOLUTE_PATH first NORMALIZE OUTPUT_VARIABLE folder)
  cmake_path(GET folder PARENT_PATH folder)
  set(out "${CMAKE_CURRENT_BINARY_DIR}/${target}_generated")
  file(MAKE_DIRECTORY "${out}")

  set(schemas "")
  set(outputs "")
  foreach(schema IN ITEMS "${first}" LISTS ARGN)
    cmake_path(ABSOLUTE_PATH schema NORMALIZE)
    cmake_path(IS_PREFIX folder "${schema}" is_inside)
    if(NOT is_inside)
      message(FATAL_ERROR "tickwire_add_schema: ${schema} is outside ${folder}, the folder of the "
                          "first schema; list the schema in the topmost folder first")
    endif()
    cmake_path(RELATIVE_PATH schema BASE_DIRECTORY "${folder}" OUTPUT_VARIABLE name)
    list(APPEND schemas "${schema}")
    list(APPEND outputs "${out}/${name}.c++" "${out}/${name}.h")
  endforeach()

  add_custom_command(
    OUTPUT ${outputs}
    COMMAND "${TICKWIRE_CAPNP_COMPILER}" compile "--output=${TICKWIRE_CAPNP_PLUGIN}:${out}"
            "--src-prefix=${folder}" "--import-path=${TICKWIRE_CAPNP_INCLUDEDIR}" ${schemas}
    DEPENDS ${schemas}
    # Without a working directory, make leaves PWD out of date, and capnp prints a warning.
    WORKING_DIRECTORY "${out}"
    COMMENT "Compiling the schemas of ${target}"
    VERBATIM)

  add_library(${target} STATIC ${outputs})
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE TRUE)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} SYSTEM PUBLIC "$<BUILD_INTERFACE:${out}>")
  target_link_libraries(${target} PUBLIC PkgConfig::TICKWIRE_CAPNP)
endfunction()
