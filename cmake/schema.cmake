if(CapnProto_VERSION VERSION_LESS 1.0)
  set(TICKWIRE_CAPNP_OPTIONS "-include${CMAKE_CURRENT_LIST_DIR}/capnp_before_1_0.hpp")
endif()
# GCC 12 does not need that header, and ignores a precompiled one that comes after another.
if(NOT (TICKWIRE_PCH AND CMAKE_CXX_COMPILER_ID STREQUAL GNU
        AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13))
  target_compile_options(CapnProto::capnp INTERFACE ${TICKWIRE_CAPNP_OPTIONS})
endif()

# All that clang-tidy needs to be built.
add_custom_target(generated-code)

# tickwire_add_schema(TARGET FILE)
#
# Compiles the Cap'n Proto schema FILE at build time into the static library TARGET. Whoever links
# TARGET can include "FILE.h".
function(tickwire_add_schema target file)
  cmake_path(ABSOLUTE_PATH file OUTPUT_VARIABLE schema)
  cmake_path(GET schema PARENT_PATH schema_dir)
  cmake_path(GET schema FILENAME name)
  set(out "${CMAKE_CURRENT_BINARY_DIR}/${target}_generated")
  file(MAKE_DIRECTORY "${out}")

  add_custom_command(
    OUTPUT "${out}/${name}.h" "${out}/${name}.c++"
    COMMAND "${CAPNP_EXECUTABLE}" compile "--output=${CAPNPC_CXX_EXECUTABLE}:${out}"
            "--src-prefix=${schema_dir}" "--import-path=${CAPNP_INCLUDE_DIRECTORY}" "${schema}"
    DEPENDS "${schema}"
    COMMENT "Compiling schema ${name}"
    VERBATIM)

  add_library(${target} STATIC "${out}/${name}.c++" "${out}/${name}.h")
  target_include_directories(${target} SYSTEM PUBLIC "$<BUILD_INTERFACE:${out}>")
  target_link_libraries(${target} PUBLIC CapnProto::capnp)
  add_dependencies(generated-code ${target})
endfunction()
