# Speeds up the build with precompiled headers and unity builds. Most of a file's compile time goes
# into the same few library headers. A precompiled header parses them once, and the files of a unity
# batch share their template instantiations.

# A compiler cache works better without either.
if(CMAKE_CXX_COMPILER_LAUNCHER)
  set(on_unless_cached OFF)
else()
  set(on_unless_cached ON)
endif()
option(TICKWIRE_PCH "Precompile the library headers that most files use" ${on_unless_cached})
option(CMAKE_UNITY_BUILD "Compile a target's files in batches" ${on_unless_cached})
set(CMAKE_UNITY_BUILD_BATCH_SIZE 12)
if(CMAKE_UNITY_BUILD)
  # GCC treats the files of a unity batch as headers, and so warns about members whose types are in
  # an anonymous namespace.
  add_compile_options("$<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-subobject-linkage>")
endif()

function(tickwire_add_precompiled_header target)
  file(CONFIGURE OUTPUT ${target}.cpp CONTENT "")
  add_library(${target} OBJECT "${CMAKE_CURRENT_BINARY_DIR}/${target}.cpp")
  target_compile_options(${target} PRIVATE ${ARGN})
  target_link_libraries(${target} PRIVATE PkgConfig::TICKWIRE_CAPNP fmt::fmt)
  target_precompile_headers(
    ${target} PRIVATE
    <algorithm> <array> <chrono> <cmath> <deque> <filesystem> <fstream> <functional> <map> <memory>
    <mutex> <optional> <random> <ranges> <set> <span> <string> <thread> <unordered_map> <variant>
    <vector> <capnp/any.h> <capnp/generated-header-support.h> <capnp/message.h>
    <capnp/serialize-packed.h> <fmt/format.h>)
  set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL TRUE)
endfunction()

# A precompiled header works with only one set of flags, so the programs, the library and the tests
# each get their own.
if(TICKWIRE_PCH)
  tickwire_add_precompiled_header(tickwire_pch)
  tickwire_add_precompiled_header(tickwire_pch_library ${TICKWIRE_LIBRARY_OPTIONS})
  tickwire_add_precompiled_header(tickwire_pch_unoptimised -O0)
endif()

function(tickwire_use_precompiled_header target)
  get_target_property(options ${target} COMPILE_OPTIONS)
  get_target_property(is_schema ${target} POSITION_INDEPENDENT_CODE)
  if(is_schema OR (TICKWIRE_BARE_LIBRARY AND "-fPIC" IN_LIST options))
    return()
  elseif("-O0" IN_LIST options)
    target_precompile_headers(${target} REUSE_FROM tickwire_pch_unoptimised)
  elseif("-fPIC" IN_LIST options)
    target_precompile_headers(${target} REUSE_FROM tickwire_pch_library)
  else()
    target_precompile_headers(${target} REUSE_FROM tickwire_pch)
  endif()
  # Clang rejects a precompiled header under other flags than its own, such as without -pthread.
  target_compile_options(
    ${target} PRIVATE $<TARGET_PROPERTY:PkgConfig::TICKWIRE_CAPNP,INTERFACE_COMPILE_OPTIONS>)
  target_compile_definitions(${target}
                             PRIVATE $<TARGET_PROPERTY:fmt::fmt,INTERFACE_COMPILE_DEFINITIONS>)

  get_target_property(folder ${target} SOURCE_DIR)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY "${folder}")
    get_source_file_property(own_options "${source}" TARGET_DIRECTORY ${target} COMPILE_OPTIONS)
    if(own_options)
      set_source_files_properties("${source}" TARGET_DIRECTORY ${target}
                                  PROPERTIES SKIP_PRECOMPILE_HEADERS TRUE)
    endif()
  endforeach()
endfunction()
